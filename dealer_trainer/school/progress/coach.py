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
from ...drills.skills import SKILLS, TRAPS
from ...engine import GAMES
from ...lessons.taught import EVERYTHING, Taught
from ..runs.slots import book_key
from ..sets.dealing import one_within
from ..sets.follow_ups import on_trap
from ..storage.tables import PracticeReason
from .learner import TROUBLES, URGENT, Learner, Topic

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


def open_to_practice(selection: Selection, taught: Taught) -> dict[str, Selection]:
    """Each skill that has been taught, with the selection narrowed to the games in which it was.

    Someone who has been taught none of the selection's games yet practises those that they have.
    """
    for games in (selection.room.games, tuple(GAMES)):
        narrowed = {skill: selection.with_games(*its) for skill in SKILLS if (its := taught.games_for(skill, games))}
        if found := {skill: one for skill, one in narrowed.items() if skill in traps_on_offer(one)}:
            return found
    return {}


def next_question(
    learner: Learner, selection: Selection, now: datetime, rng: Random, taught: Taught = EVERYTHING
) -> tuple[Question, PracticeReason]:
    """Deal what the trainee most needs, of what they have been `taught`. With nothing taught, anything may come."""
    if not (by_skill := open_to_practice(selection, taught)):
        return next_question(learner, selection, now, rng)
    offered = {
        skill: [trap for trap in traps_on_offer(one)[skill] if trap in taught.traps] for skill, one in by_skill.items()
    }
    for pick in _picks(learner, selection, offered, now, rng):
        wanted = replace(by_skill[pick.skill], skills=(pick.skill,), traps=(), level=learner.level(pick.skill))
        if pick.trap:
            wanted = on_trap(wanted, pick.trap, learner.level(pick.skill))
        if question := one_within(wanted, taught, rng):
            return question, pick
    for skill, narrowed in by_skill.items():
        wanted = replace(narrowed, skills=(skill,), traps=(), level=1)
        if question := one_within(wanted, taught, rng):
            return question, PracticeReason(skill, None, "level")
    return next(questions(wanted, rng)), PracticeReason(skill, None, "level")


@lru_cache(maxsize=64)
def traps_on_offer(selection: Selection) -> dict[str, list[str]]:
    offered = {}
    for skill, ways in plans(replace(selection, level=2)).items():
        situational = {plan.trap_id for plan in ways}
        basic = {trap.id for trap in skill.traps for plan in ways if trap.basic and trap.arises(plan.room)}
        offered[skill.id] = [trap.id for trap in skill.traps if trap.id in situational | basic]
    return offered


def _picks(
    learner: Learner, selection: Selection, offered: dict[str, list[str]], now: datetime, rng: Random
) -> Iterator[PracticeReason]:
    """What to ask next, best first: follow up trouble, meet what is new, review what is due, keep each skill going."""
    book = book_key(selection.room.rules)
    graded = [skill.id for skill in graded_skills(selection)]

    def topic(name: str) -> Topic:
        return learner.topic(name, book)

    def rested(name: str, answers: int) -> bool:
        return not topic(name).last_met or learner.answers - topic(name).last_met >= answers

    skills = [skill for skill in offered if skill in graded or rested(skill, RARE_CHECK)]
    rng.shuffle(skills)
    # Mostly the skill met longest ago comes first; not always, or one with constant follow-ups would get nothing else.
    if learner.answers % 4 != 3:
        skills.sort(key=lambda skill: topic(skill).last_met)
    topics = [(skill, trap, topic(trap or skill)) for skill in skills for trap in (None, *offered[skill])]
    due = [(skill, trap, one) for skill, trap, one in topics if one.is_due(now) and rested(trap or skill, SPACING)]
    for trouble in TROUBLES if learner.answers % SLOW_EVERY == 0 else URGENT:
        # Every other question at most, so that a bad day is not all follow-ups.
        if learner.answers % 2 == 0:
            for skill, trap, one in sorted(due, key=lambda entry: entry[2].last_met):
                if one.trouble == trouble:
                    yield PracticeReason(skill, trap, trouble, one.troubled_at)
    for skill in skills:
        unmet = [trap for trap in offered[skill] if not topic(trap).card and topic(trap).met < MASKED]
        if learner.level(skill) == 1 and rested(skill, len(skills) // 2):
            yield PracticeReason(skill, None, "level")
        elif learner.level(skill) > 1 and unmet:
            # Basic traps mostly come along with the others.
            yield PracticeReason(skill, rng.choice([trap for trap in unmet if not TRAPS[trap].basic] or unmet), "new")
    for skill in skills:
        # Traps in trouble have their own turn above, and would otherwise always be the most overdue.
        situational = [trap for trap in offered[skill] if not TRAPS[trap].basic and topic(trap).trouble not in URGENT]
        if learner.level(skill) == 1 or not situational:
            yield PracticeReason(skill, None, "level")
        elif trap := min(situational, key=lambda trap: topic(trap).due or now, default=None):
            yield PracticeReason(skill, trap, "due" if (topic(trap).due or now) <= now else "level")
