"""What the coach asks, and what it leaves alone."""

from datetime import timedelta
from itertools import islice
from random import Random

import pytest

from dealer_trainer.cardroom.room import USUAL_ROOM
from dealer_trainer.drills.selection import Selection
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.school.progress import coach
from dealer_trainer.school.progress.learner import Learner
from dealer_trainer.school.progress.readiness import Evidence
from tests.school.progress.test_readiness import ROOM, answers, perfect_but
from tests.simulated import FIRST_DAY, OwnPlan, Trainee, observed, practice

NEXT_DAY = FIRST_DAY + timedelta(days=1)


def a_round(history, length=20):
    """Each question of a round, with why it was asked and whether its skill was ready in every game just then."""
    learner, rng, asked = Learner(), Random(1), []
    for seen in history:
        learner.observe(seen)
    for position in range(1, length + 1):
        evidence, now = Evidence(history, ROOM), NEXT_DAY + timedelta(seconds=30 * position)
        if not (dealt := coach.next_question(coach.Pupil(learner, evidence), Selection(ROOM), position, now, rng)):
            break
        question, reason = dealt
        cells = filter(None, (game.of(question.skill.id) for game in evidence.judge().values()))
        asked.append((question, reason, not any(cell.fault for cell in cells)))
        history = [*history, observed(question, question.key, now)]
        learner.observe(history[-1])
    return asked


def test_a_miss_is_the_first_thing_asked_on_a_later_day():
    missed = answers("t", "first-to-act", traps=("tie-rule",))
    question, reason, _was_ready = a_round(missed + perfect_but("first-to-act"), length=1)[0]
    assert (reason.why, reason.trap, reason.since) == ("missed", "tie-rule", FIRST_DAY) and "tie-rule" in question.traps


def test_at_most_a_quarter_of_a_round_goes_on_skills_that_are_ready():
    asked = a_round(perfect_but("next-bet", "procedure", "first-to-act", "split-pot"), length=16)
    assert len(asked) == 16 and 0 < sum(was_ready for *_, was_ready in asked) <= 4


def test_a_round_ends_once_nothing_is_needed():
    asked = a_round(perfect_but("side-pots"))
    assert {question.skill.id for question, _reason, was_ready in asked if not was_ready} == {"side-pots"}
    assert len(asked) < 10 and len(a_round(perfect_but())) == coach.UPKEEP


def test_a_round_does_not_end_on_a_miss_that_one_more_question_would_put_right():
    traps = tuple(trap.id for trap in SKILLS["first-to-act"].traps)
    every_trap = [seen for game in ROOM.games for seen in answers("+" * 10, "first-to-act", game, traps)]
    history, learner = perfect_but() + every_trap + answers("t", "first-to-act", traps=("tie-rule",)), Learner()
    for seen in history:
        learner.observe(seen)
    pupil = coach.Pupil(learner, Evidence(history, ROOM))
    assert coach.next_question(pupil, Selection(ROOM), coach.UPKEEP + 4, FIRST_DAY, Random(1))[1].trap == "tie-rule"


@pytest.mark.slow
def test_a_trap_that_is_never_put_right_does_not_starve_the_other_skills():
    def answer(question):
        return question.traps.get("all-in-plays-for-all", question.key)

    asked = [seen.skill for _, seen in islice(practice(answer, Random(1)), 60)]
    assert set(asked) == SKILLS.keys() - {"rake"} and asked.count("side-pots") < 15


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_holdem_dealers_days_of_lessons_keep_off_what_they_were_placed_in(seed):
    plan = OwnPlan(Trainee(Random(seed), "holdem"), USUAL_ROOM)
    for day in (1, 2, 3):
        plan.take_day(day)
    assert len(plan.reasons) == 3 and all(4 * sum(one.known for one in day) <= len(day) for day in plan.reasons)
    assert plan.reasons[0][0].skill in ("bring-in", "next-bet")
