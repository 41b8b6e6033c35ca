"""Choosing the next question: repeat the pattern, never the puzzle."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from random import Random

from ...drills.generator import questions
from ...drills.question import Question
from ...drills.selection import Selection, never_changes, plans
from ...drills.skill import Skill
from ...drills.skills import TRAPS
from ...errors import Refusal
from ..runs.slots import book_key
from ..storage.tables import PracticeReason
from .learner import TROUBLES, Learner, Topic

# A follow-up waits for this many other questions, so that it is recalled and not just repeated.
SPACING = 2
# Slow but right answers come back in at most one question of this many, so that they do not hold up the rest.
SLOW_EVERY = 4
# A skill whose answer never changes under this book is checked this seldom, in answers.
RARE_CHECK = 60
# A trap met only in answers that went wrong some other way is still new, up to this many times.
MASKED = 3


def graded_skills(selection: Selection) -> list[Skill]:
    """The skills with something to learn under this book."""
    return [skill for skill, ways in plans(replace(selection, level=3)).items() if not never_changes(ways)]


def placement(selection: Selection, rng: Random) -> list[Question]:
    """Deal one question with a trap in each skill."""
    return [next(questions(replace(selection, skills=(skill.id,), level=3), rng)) for skill in graded_skills(selection)]


def next_question(
    learner: Learner, selection: Selection, now: datetime, rng: Random
) -> tuple[Question, PracticeReason]:
    for pick in _picks(learner, selection, now, rng):
        level = learner.level(pick.skill)
        if pick.trap:
            level = min(level, 2) if TRAPS[pick.trap].basic else max(level, 2)
        wanted = replace(selection, skills=(pick.skill,), traps=(pick.trap,) if pick.trap else (), level=level)
        try:
            return next(questions(wanted, rng)), pick
        except Refusal:
            continue
    return next(questions(selection, rng)), pick


@lru_cache(maxsize=64)
def traps_on_offer(selection: Selection) -> dict[str, list[str]]:
    offered = {}
    for skill, ways in plans(replace(selection, level=2)).items():
        situational = {plan.trap_id for plan in ways}
        basic = {trap.id for trap in skill.traps for plan in ways if trap.basic and trap.arises(plan.room)}
        offered[skill.id] = [trap.id for trap in skill.traps if trap.id in situational | basic]
    return offered


def _picks(learner: Learner, selection: Selection, now: datetime, rng: Random) -> Iterator[PracticeReason]:
    """What to ask next, best first: follow up trouble, meet what is new, review what is due, keep each skill going."""
    book, offered = book_key(selection.rules), traps_on_offer(selection)
    graded = [skill.id for skill in graded_skills(selection)]

    def topic(name: str) -> Topic:
        return learner.topic(name, book)

    def rested(name: str, answers: int) -> bool:
        return not topic(name).met or learner.answers - topic(name).last_met >= answers

    skills = [skill for skill in offered if skill in graded or rested(skill, RARE_CHECK)]
    rng.shuffle(skills)
    # Mostly the skill met longest ago comes first; not always, or one with constant follow-ups would get nothing else.
    if learner.answers % 4 != 3:
        skills.sort(key=lambda skill: topic(skill).last_met)
    topics = [(skill, trap, topic(trap or skill)) for skill in skills for trap in (None, *offered[skill])]
    due = [(skill, trap, one) for skill, trap, one in topics if one.is_due(now) and rested(trap or skill, SPACING)]
    for trouble in TROUBLES if learner.answers % SLOW_EVERY == 0 else TROUBLES[:1]:
        # Every other question at most, so that a bad day is not all follow-ups.
        if learner.answers % 2 == 0:
            troubled = sorted(
                (entry for entry in due if entry[2].trouble == trouble), key=lambda entry: entry[2].last_met
            )
            yield from (PracticeReason(skill, trap, trouble, one.troubled_at) for skill, trap, one in troubled)
    for skill in skills:
        unmet = [trap for trap in offered[skill] if not topic(trap).card and topic(trap).met < MASKED]
        if learner.level(skill) == 1 and rested(skill, len(skills) // 2):
            yield PracticeReason(skill, None, "level")
        elif learner.level(skill) > 1 and unmet:
            # Basic traps mostly come along with the others.
            yield PracticeReason(skill, rng.choice([trap for trap in unmet if not TRAPS[trap].basic] or unmet), "new")
    for skill in skills:
        # Traps in trouble have their own turn above, and would otherwise always be the most overdue.
        situational = [trap for trap in offered[skill] if not TRAPS[trap].basic and topic(trap).trouble != "missed"]
        if learner.level(skill) == 1 or not situational:
            yield PracticeReason(skill, None, "level")
        elif trap := min(situational, key=lambda trap: topic(trap).due or now, default=None):
            yield PracticeReason(skill, trap, "due" if (topic(trap).due or now) <= now else "level")
