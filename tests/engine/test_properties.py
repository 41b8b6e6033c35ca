from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealer_trainer.drills.words.narration import narrate
from dealer_trainer.engine import showdown
from dealer_trainer.engine.errors import IllegalAction
from dealer_trainer.engine.games import GAMES
from dealer_trainer.engine.hand import Action
from dealer_trainer.engine.play import apply, legal_actions
from dealer_trainer.engine.rulebooks import RULEBOOKS, SETTINGS
from dealer_trainer.engine.structures import Stakes
from dealer_trainer.engine.table import Table
from dealer_trainer.formats.phh import read_hand, write_hand
from dealer_trainer.i18n import translator
from tests.random_hands import moments


@st.composite
def hands(draw):
    """Every moment of one hand."""
    small = draw(st.integers(2, 20))
    chip = Decimal(draw(st.sampled_from(["1", "25", "0.25"])))
    stakes = Stakes(
        draw(st.integers(0, 5)), draw(st.integers(1, small - 1)), small, small * draw(st.integers(1, 3)), chip
    )
    house = draw(
        st.fixed_dictionaries({}, optional={key: st.sampled_from(values[:5]) for key, values in SETTINGS.items()})
    )
    rules = draw(st.sampled_from(list(RULEBOOKS.values()))).amended(draw(st.sampled_from(["", 'L\'"As" \\ 🂡'])), house)
    stacks = draw(st.lists(st.integers(1, 8 * small) | st.just(500 * small), min_size=2, max_size=8))
    table = Table(draw(st.sampled_from(list(GAMES.values()))), rules, stakes, tuple(stacks))
    return list(moments(table, Random(draw(st.integers())), folds=draw(st.sampled_from([0, 0.2]))))


@settings(max_examples=300)
@given(hands())
def test_chips_are_conserved_and_no_card_is_dealt_twice(played):
    last, chips = played[-1], sum(played[0].table.stacks)
    for hand in played:
        assert sum(player.stack + player.put_in for player in hand.players) == chips
        assert min(player.stack for player in hand.players) >= 0
    assert showdown.finished(last)
    assert sum(showdown.final_stacks(last)) == chips
    assert all(sum(award.won) == award.pot.amount for award in showdown.awards(last))
    cards = [card for action in last.actions for card in action.cards]
    assert len(set(cards)) == len(cards)


@given(hands(), st.data())
def test_phh_round_trips_at_any_moment(played, data):
    hand = data.draw(st.sampled_from(played))
    assert read_hand(write_hand(hand)) == hand


@given(hands())
def test_every_offered_action_is_legal_and_no_other_wager_is(played):
    for hand in played:
        offered = legal_actions(hand)
        assert bool(offered) == bool(hand.to_act)
        for action in offered:
            assert apply(hand, action).actions[-1] == action
            if action.verb == "wager" and (more := Action("wager", action.seat, action.amount + 1)) not in offered:
                with pytest.raises(IllegalAction):
                    apply(hand, more)


@given(hands(), st.sampled_from(["en", "fr"]))
def test_any_hand_can_be_narrated_to_its_stacks(played, language):
    assert list(narrate(played, translator(language)))[-1].startswith(("Stacks:", "Jetons\xa0:"))
