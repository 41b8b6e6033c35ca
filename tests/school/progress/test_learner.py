from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice
from random import Random

import pytest

from dealer_trainer.drills.selection import Selection
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.school.progress import coach
from dealer_trainer.school.progress.learner import Learner, Observation
from dealer_trainer.school.progress.readiness import readiness
from tests.benchmarks.learning import practice

MONDAY = datetime(2030, 1, 7, 9, tzinfo=UTC)
RIGHT = Observation(MONDAY, "first-to-act", "stud", "roberts", 3, True, ["tie-rule", "kicker-missed"], [], 3000, 4000)


def after(*seen):
    learner = Learner()
    for one in seen:
        learner.observe(one)
    return Learner.from_data(learner.as_data())


def test_a_trap_that_depends_on_the_book_is_tracked_under_each():
    learner = after(replace(RIGHT, correct=False, matched=["tie-rule", "kicker-missed"]))
    assert {trap.id for trap, _ in learner.weakest("roberts")} == {"tie-rule", "kicker-missed"}
    assert [trap.id for trap, _ in learner.weakest("tda")] == ["kicker-missed"]


def test_a_weak_trap_drops_off_once_it_is_put_right():
    missed = replace(RIGHT, correct=False, matched=["tie-rule"])
    assert after(missed, missed, RIGHT).weakest("roberts")
    assert not after(missed, missed, *[RIGHT] * 4).weakest("roberts")


@pytest.mark.parametrize(
    ("milliseconds", "trouble", "soon"), [(4000, None, False), (9000, "slow", True), (21_000, None, False)]
)
def test_a_slow_answer_comes_back_soon_unless_it_was_an_interruption(milliseconds, trouble, soon):
    topic = after(replace(RIGHT, milliseconds=milliseconds)).topic("tie-rule", "roberts")
    assert (topic.trouble, topic.due < MONDAY + timedelta(hours=1)) == (trouble, soon)


def test_levels_are_earned_and_can_be_lost():
    wrong = replace(RIGHT, correct=False)
    histories = ([RIGHT], [RIGHT] * 2, [RIGHT] * 5, [RIGHT] * 5 + [wrong] * 4, [replace(RIGHT, placement=True)])
    assert [after(*seen).level("first-to-act") for seen in histories] == [1, 2, 3, 2, 2]


def test_a_miss_is_followed_up_on_a_later_day_with_the_same_trap():
    learner = after(replace(RIGHT, correct=False, matched=["tie-rule"]), *[replace(RIGHT, contained=[])] * 3)
    question, pick = coach.next_question(learner, Selection(), MONDAY + timedelta(days=1), Random(1))
    assert (pick.why, pick.trap, pick.since) == ("missed", "tie-rule", MONDAY)
    assert "tie-rule" in question.traps


def test_a_skill_stuck_at_level_1_does_not_starve_the_others():
    def answer(question):
        return question.traps.get("all-in-plays-for-all", question.key)

    late = [seen.skill for _, seen in islice(practice(answer, Random(1)), 200, 300)]
    assert set(late) == SKILLS.keys() - {"rake"}


@pytest.mark.parametrize(
    ("changes", "ready"),
    [
        ({}, True),
        ({0: {"correct": False}}, True),
        ({0: {"correct": False}, 1: {"correct": False}}, False),
        ({0: {"level": 2}}, False),
        (dict.fromkeys(range(10), {"at": MONDAY}), False),  # noqa: RUF024
        (dict.fromkeys(range(6), {"milliseconds": 5000}), False),  # noqa: RUF024
        (dict.fromkeys(range(4), {"milliseconds": 60_000}), True),  # noqa: RUF024
        (dict.fromkeys(range(6), {"milliseconds": 60_000}), False),  # noqa: RUF024
    ],
)
def test_ready_needs_accuracy_and_speed_at_level_3_on_two_days(changes, ready):
    seen = [
        replace(RIGHT, **{"at": MONDAY + timedelta(days=place // 5), **changes.get(place, {})}) for place in range(10)
    ]
    assert readiness(seen, "first-to-act", UTC).ready == ready


@pytest.mark.parametrize(
    ("days", "ready"),
    [
        ("---------+ ++++++++++", False),
        ("-----+++++ ++++++++++", False),
        ("+ ++++++++++", False),
        ("ssssssssss ++++++++++", False),
        ("++++++++++ -------+++ ++++++++++", False),
        ("++++++++++ ++++++++++++++++++++++++", True),
        ("-----++++++++++ +", True),
    ],
)
def test_the_standard_must_have_held_on_each_of_the_two_days(days, ready):
    """A word a day. "s" is right but slow."""
    seen = [
        replace(RIGHT, at=MONDAY + timedelta(days=day), correct=mark != "-", milliseconds=9000 if mark == "s" else 3000)
        for day, marks in enumerate(days.split())
        for mark in marks
    ]
    assert readiness(seen, "first-to-act", UTC).ready == ready


def test_a_basic_trap_is_weak_only_where_the_feedback_named_it():
    both = replace(RIGHT, correct=False, contained=["newest-card", "tie-rule"], matched=["newest-card", "tie-rule"])
    assert [trap.id for trap, _ in after(both, both).weakest("roberts")] == ["tie-rule"]
    assert [trap.id for trap, _ in after(replace(both, matched=["newest-card"])).weakest("roberts")] == ["newest-card"]
