"""The placement starts easy, gives a miss a second chance, and stops once it knows."""

import pytest

from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.engine.rulebooks import DEFAULT_RULEBOOK, RULEBOOKS
from dealer_trainer.lessons.path import UNIT_OF, UNITS
from dealer_trainer.lessons.placement import placing
from dealer_trainer.school.runs.modes import PLACEMENT


def placed(knows, rules=DEFAULT_RULEBOOK):
    """The units passed by someone who is right where `knows` says, and the steps that they were asked."""
    answers, asked = [], []
    while probe := (found := placing(answers, rules)).next:
        asked.append(probe[1])
        answers.append(knows(UNIT_OF[probe[0].id].id, len(answers)))
    return found.passed, asked


@pytest.mark.parametrize("rules", RULEBOOKS.values(), ids=RULEBOOKS)
def test_someone_who_knows_it_all_skips_every_unit_from_an_easy_start(rules):
    passed, asked = placed(lambda unit, count: True, rules)
    assert passed == tuple(UNITS) and len(asked) <= 19
    assert asked[0].trap is None and all(step.skill in SKILLS for step in asked)


def test_a_beginner_is_asked_two_questions():
    passed, asked = placed(lambda unit, count: False)
    assert (passed, len(asked)) == ((), 2)


def test_one_slip_is_asked_again_and_costs_nothing():
    passed, asked = placed(lambda unit, count: count != 3)
    assert passed == tuple(UNITS) and asked[3] is asked[4]


def test_a_gap_is_left_to_learn_and_a_second_ends_it():
    assert placed(lambda unit, count: unit != "razz")[0] == tuple(unit for unit in UNITS if unit != "razz")
    passed, asked = placed(lambda unit, count: unit in ("cards", "stud", "all-ins"))
    assert (passed, len(asked)) == (("cards", "stud"), 11)


def test_it_never_asks_more_than_its_run_can_hold():
    assert len(placed(lambda unit, count: True)[1]) + len(UNITS) < PLACEMENT.open_length
