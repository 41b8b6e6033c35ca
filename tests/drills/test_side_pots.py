"""Pots cut from the bets in front, a round at a time."""

from dataclasses import replace
from itertools import pairwise

from hypothesis import given, settings

from dealer_trainer.drills.feedback import feedback
from dealer_trainer.drills.in_front import before_bets_come_in, called_bets, cut_into, pots_in_the_middle
from dealer_trainer.drills.question import ask
from dealer_trainer.drills.situation import Situation
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.drills.skills.side_pots.facts import CutFacts
from dealer_trainer.engine.pots import Pot, pots
from dealer_trainer.i18n import translator
from tests.builders import dealt
from tests.drills.test_traps import cut, to_cut
from tests.engine.test_properties import hands

EN = translator("en")


@settings(max_examples=200)
@given(hands())
def test_pots_cut_round_by_round_equal_the_engines(played):
    middle = pots(played[0])
    for before, after in pairwise(played):
        if after.round_closing:
            in_front, still_in = before_bets_come_in(before, after.actions[-1]), {one.seat for one in after.still_in}
            middle = [Pot(pot.amount, tuple(seat for seat in pot.eligible if seat in still_in)) for pot in middle]
            assert pots_in_the_middle(in_front) == middle
            middle = cut_into(middle, called_bets(in_front))
            assert middle == pots(after)


def test_a_question_shows_this_rounds_bets_and_the_pot_in_the_middle_and_no_total():
    for question in dealt(40, skills=("side-pots",), level=None):
        view, worth = question.view(EN), question.situation.hand.table.stakes.worth
        on_the_table = sum(pot.amount for pot in view.pots) + sum(seat.in_front for seat in view.seats)
        returned = question.key.returned.amount if question.key.returned else 0
        assert on_the_table == worth(sum(pot.amount for pot in question.key.pots) + returned)
        assert not any("put in" in seat.standing.lower() for seat in view.seats)
        assert any(seat.bet for seat in view.seats) == all(pot.figure for pot in view.pots) == (question.level < 3)


def test_only_the_folded_bets_of_this_round_can_go_astray():
    # 24 is in the middle. Seat 2 calls all-in for 4, and seat 1 bets 10 and folds to a raise.
    situation = Situation(to_cut([99, 10, 99, 99], "10 cc 20 cc f"), CutFacts(in_front=True))
    question = ask(SKILLS["side-pots"], situation, 2)
    answers = {
        name: question.skill.kind.export(one, situation)
        for name, one in [("key", question.key), *question.traps.items()]
    }
    assert answers["key"] == cut((40, 2, 3, 4), (38, 3, 4))
    assert answers["dead-money-on-the-side"] == cut((36, 2, 3, 4), (42, 3, 4))
    assert answers["dead-money-all-in-main"] == cut((46, 2, 3, 4), (32, 3, 4))
    assert "seat 2’s 4 from every bet: with the 24 in the middle, that pot closes at 40" in str(
        question.skill.explain(situation, EN)
    )


def test_right_amounts_with_a_wrong_seat_are_told_so():
    (question,) = dealt(1, traps=("one-side-pot",), players=4)
    *earlier, last = question.key.pots
    given = replace(question.key, pots=(*earlier, Pot(last.amount, earlier[0].eligible)))
    worth = question.hand.table.stakes.worth(last.amount)
    said = f"The amounts are right, but the pot of {worth:,} is for seats {last.eligible[0]} and {last.eligible[1]}."
    assert feedback(question, given, EN).fault == said
    assert feedback(question, question.traps["one-side-pot"], EN).fault is None
