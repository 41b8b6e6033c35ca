from datetime import UTC, datetime, timedelta

import pytest

from dealer_trainer.engine import RULEBOOKS
from dealer_trainer.formats.rulebooks import book_key
from dealer_trainer.school.progress.learner import Learner, Observation

MONDAY = datetime(2030, 1, 7, 9, tzinfo=UTC)
RIGHT = Observation(MONDAY, "first-to-act", "stud", "roberts", 3, True, ["tie-rule", "kicker-missed"], [], 3000, 4000)


def after(*seen):
    learner = Learner()
    for one in seen:
        learner.observe(one)
    return Learner.from_data(learner.as_data())


def test_a_weak_trap_holds_under_the_books_that_have_the_same_rule():
    learner = after(RIGHT._replace(correct=False, matched=["tie-rule", "kicker-missed"]))
    assert {trap.id for trap, _ in learner.weakest("roberts")} == {"tie-rule", "kicker-missed"}
    for same in ("wsop-cash", book_key(RULEBOOKS["tda"].amended("Ours", {"tied_boards": "seat"}))):
        assert {trap.id for trap, _ in learner.weakest(same)} == {"tie-rule", "kicker-missed"}
    assert [trap.id for trap, _ in learner.weakest("tda")] == ["kicker-missed"]


def test_a_weak_trap_drops_off_once_it_is_put_right():
    missed = RIGHT._replace(correct=False, matched=["tie-rule"])
    assert after(missed, missed, RIGHT).weakest("roberts")
    assert not after(missed, missed, *[RIGHT] * 4).weakest("roberts")


@pytest.mark.parametrize(
    ("milliseconds", "trouble", "soon"), [(4000, None, False), (9000, "slow", True), (21_000, None, False)]
)
def test_a_slow_answer_comes_back_soon_unless_it_was_an_interruption(milliseconds, trouble, soon):
    topic = after(RIGHT._replace(milliseconds=milliseconds)).topic("tie-rule", "roberts")
    assert (topic.trouble, topic.due < MONDAY + timedelta(hours=1)) == (trouble, soon)


def test_levels_are_earned_and_can_be_lost():
    wrong = RIGHT._replace(correct=False)
    histories = ([RIGHT], [RIGHT] * 2, [RIGHT] * 5, [RIGHT] * 5 + [wrong] * 4, [RIGHT._replace(placement=True)])
    assert [after(*seen).level("first-to-act") for seen in histories] == [1, 2, 3, 2, 2]


def test_a_basic_trap_is_weak_only_where_the_feedback_named_it():
    both = RIGHT._replace(correct=False, contained=["newest-card", "tie-rule"], matched=["newest-card", "tie-rule"])
    assert [trap.id for trap, _ in after(both, both).weakest("roberts")] == ["tie-rule"]
    assert [trap.id for trap, _ in after(both._replace(matched=["newest-card"])).weakest("roberts")] == ["newest-card"]
