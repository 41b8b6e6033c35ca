from collections import Counter
from contextlib import suppress
from itertools import cycle, islice, product
from random import Random

import pytest

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.hands.timeline import timeline
from dealer_trainer.drills.hands.whole_hand import HAND_KINDS, deal_hand, recorded_hand
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.drills.snapshots import checked_snapshot, snapshot
from dealer_trainer.engine.games import GAMES
from dealer_trainer.engine.pots import pots
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.showdown import final_stacks, finished, readable
from dealer_trainer.errors import Refusal
from dealer_trainer.formats import phh
from tests.builders import OUR_ROOM
from tests.dealers import turns_of
from tests.real_hands import needs_real_hands, real_hands


def check_steps(whole):
    """Each is a settled moment of this very hand, and they come in order. Returns their skills."""
    reached = [len(step.situation.hand.actions) for step in whole.steps]
    assert reached == sorted(reached)
    for step, count in zip(whole.steps, reached, strict=True):
        assert step.situation.hand.actions == whole.hand.actions[:count]
        assert step.skill.unsettled(step.situation) is None
        assert step.skill.fits(step.situation)
    return [step.skill.id for step in whole.steps]


def check_dealing(whole):
    """As stored, a perfect dealer takes it to its end, and answers each step once and rightly."""
    plan = timeline(whole.hand, [checked_snapshot(snapshot(step)) for step in whole.steps])
    answers = [answer for turn in turns_of(plan) for answer in turn.answers]
    assert {answer.step for answer in answers} == set(range(len(whole.steps)))
    assert all(answer.question.grade(answer.given).right for answer in answers)


# Each hundred meet every game, rulebook and kind of hand once.
@pytest.mark.slow
def test_hands_are_played_to_the_last_chip():
    rng, met = Random(1), Counter()
    ways = product(GAMES, RULEBOOKS, HAND_KINDS)
    ways = [(game, book, kind) for game, book, kind in ways if GAMES[game].last_street == 7 or kind != "short-deck"]
    for number, (game, rules, wish) in enumerate(islice(cycle(ways), 1000)):
        whole = deal_hand(Room(RULEBOOKS[rules], (game,), rake=OUR_ROOM.rake), wish, rng)
        hand, skills = whole.hand, check_steps(whole)
        met.update(skills)
        assert (hand.table.game.id, hand.table.rules.id, whole.hand_kind) == (game, rules, wish)
        assert finished(hand)
        stacks = final_stacks(hand)
        assert sum(stacks) == sum(hand.table.stacks)
        assert min(stacks) >= 0
        # The first few hundred are dealt in the box too.
        if number < 300:
            check_dealing(whole)
        assert skills.count("bring-in") == 1
        for step in whole.steps:
            if step.skill.id == "split-pot":
                assert sum(award.pot.amount for award in step.situation.awards) == sum(p.put_in for p in hand.players)
        if wish != "any":
            assert readable(hand)
            assert skills.count("winner") + skills.count("split-pot") == 1
        if wish == "all-in":
            assert len(pots(hand)) > 1
            assert "side-pots" in skills
        if wish == "short-deck":
            assert hand.river in ("reshuffle", "common")
    # Turning the losers down takes the place of reading one hand.
    assert set(met) == set(SKILLS) - {"read-hand"}


@pytest.mark.parametrize(
    ("game", "players", "wish"), [("stud5", None, "short-deck"), ("stud", 6, "short-deck"), ("stud", 2, "all-in")]
)
def test_an_impossible_wish_is_refused(game, players, wish):
    with pytest.raises(Refusal):
        deal_hand(Room(RULEBOOKS["roberts"], (game,), players=players), wish, Random(1))


@needs_real_hands
def test_the_real_hands_are_dealt_wherever_their_cards_are_known():
    hands = [phh.replay(fields, RULEBOOKS["wsop-tournament"]).moments[-1] for fields in real_hands()]
    assert len(hands) == 30
    assert any(map(readable, hands))
    dealt = 0
    for hand in hands:
        doors_known = all(player.cards[2] is not None for player in hand.players)
        if not doors_known and hand.street == 3:
            # Only its antes and its wager could be checked, and that is left to chance.
            with suppress(Refusal):
                assert set(check_steps(recorded_hand(hand, Random(1)))) <= {
                    "irregularity",
                    "next-bet",
                    "read-wager",
                    "procedure",
                }
            continue
        skills = check_steps(whole := recorded_hand(hand, Random(1)))
        check_dealing(whole)
        dealt += 1
        assert ("bring-in" in skills) == doors_known
        assert ("first-to-act" in skills) == (hand.street > 3)
        # A hand that was mucked afterwards can still be read, if the record has its cards.
        known = len(hand.still_in) > 1 and all(None not in player.cards for player in hand.still_in)
        assert bool({"winner", "split-pot"} & {*skills}) == known
    assert dealt == 29
