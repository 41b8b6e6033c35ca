"""Dealing a step's example or question: by the engine, under the trainee's book, and within what has been taught."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import cast

from ..cardroom.room import Room
from ..drills.generator import deal
from ..drills.hand_skill import HandSkill, Stage
from ..drills.hands.whole_hand import Surprises, WholeHand, deal_hand
from ..drills.question import Question
from ..drills.skill import Skill
from ..drills.skills import SKILLS, TRAPS
from ..drills.trap import Plan, Trap
from ..engine import Stakes
from ..errors import Refusal
from ..i18n import N_
from .path import Lesson, Step
from .spots import is_spot
from .taught import Taught, taught_up_to
from .warm_ups import WARM_UPS

MOST_TRIES = 1500
# Some house rules leave no deal within what has been taught. So after this many that go beyond it, one will do.
MOST_UNTAUGHT = 200
_MAY_GO_UNMARKED = (Stage.ROUTINE, Stage.RAKE)
CANNOT_DEAL = N_("This step cannot be dealt under your rulebook, at your room’s tables.")


@lru_cache(maxsize=512)
def question_for(lesson: Lesson, step: Step, room: Room, seed: int) -> Question:
    """Deal a step's question. The same seed gives the same one, so a page can be loaded again and its answer graded."""
    skill = SKILLS.get(step.skill) or cast(Skill, WARM_UPS[step.skill](step.hands))
    taught = taught_up_to(lesson, step, room)
    for tried in _rooms(lesson, step, skill, room, seed):
        if not step.trap or TRAPS[step.trap].arises(tried):
            in_its_game = taught | Taught(frozenset([(step.skill, tried.game.id)]))
            with suppress(Refusal):
                return _question_in(tried, lesson, step, skill, seed, in_its_game)
    raise Refusal(CANNOT_DEAL)


def usual_table(step: Step, room: Room) -> Room:
    """The room narrowed to the table that a step is dealt at: one of its own, or with none, 10/20."""
    there = next(iter(step.tables_in(room)), step.dealt_in(room))
    return there if there.open_tables else replace(there, only_stakes=there.playable([Stakes()])[0])


def _rooms(lesson: Lesson, step: Step, skill: Skill, room: Room, seed: int) -> Iterator[Room]:
    """The tables at which to try a step, in order. Lessons keep to one, but a check has to be read off the felt."""
    there = step.dealt_in(room)
    if there.open_tables:
        tables = step.tables_in(room)
        yield from Random(seed).sample(tables, len(tables)) if lesson.kind == "check" else tables
    else:
        yield there if lesson.kind == "check" or step.any_stakes else usual_table(step, room)
        yield from skill.other_lesson_rooms(there)


def _question_in(room: Room, lesson: Lesson, step: Step, skill: Skill, seed: int, taught: Taught) -> Question:
    rng = Random(f"{lesson.id} {step.number} {seed}")
    plans = _plans(step, skill, room, taught)
    untaught = 0
    for _ in range(MOST_TRIES):
        if not plans:
            break
        try:
            question = deal(skill, plan := rng.choice(plans), rng)
        except Refusal:
            # Under some house rules a basic trap never comes alone.
            plans.remove(plan)
            plans += [replace(plan, level=2)] if plan.trap and plan.level == 1 else []
            continue
        if _suits(step, question) and (taught.allows(question) or (untaught := untaught + 1) == MOST_UNTAUGHT):
            return question
    raise Refusal(CANNOT_DEAL)


def guided_hand(lesson: Lesson, step: Step, room: Room, rng: Random) -> WholeHand:
    """Deal a whole hand with nothing untaught in it. Until they are taught, the routine and the rake go unmarked."""
    taught = taught_up_to(lesson, step, room)
    room = usual_table(step, room)

    def is_taught(question: Question) -> bool:
        return step.trap in question.traps or taught.allows(question)

    for _ in range(MOST_TRIES):
        with suppress(Refusal):
            whole = deal_hand(room, step.kind, rng, Surprises(errors=step.errors), is_taught)
            if step.trap and not any(step.trap in one.traps for one in whole.steps):
                continue
            if all(map(is_taught, (marked := marked_as_taught(whole, is_taught)).steps)):
                return marked
    raise Refusal(CANNOT_DEAL)


def marked_as_taught(whole: WholeHand, is_taught: Callable[[Question], bool]) -> WholeHand:
    """A hand without those of its untaught decisions that it can do without."""

    def may_go(question: Question) -> bool:
        return isinstance(question.skill, HandSkill) and question.skill.stage in _MAY_GO_UNMARKED

    return replace(whole, steps=tuple(one for one in whole.steps if is_taught(one) or not may_go(one)))


def _plans(step: Step, skill: Skill, room: Room, taught: Taught) -> list[Plan]:
    traps: list[Trap | None] = [TRAPS[step.trap]] if step.trap else [None]
    if to_show := skill.traps_to_show(step.topic, step.spot):
        traps = to_show
    elif step.mixed:
        known = [trap for trap in skill.traps if trap.id in taught.traps and not trap.basic and trap.arises(room)]
        traps = [*known, None] if step.spot or step.topic or not known else [*known]
    return [
        Plan(room, level, trap, outcome)
        for trap in traps
        for level in [max(step.level, 2) if trap and not trap.basic else step.level]
        for outcome in skill.outcomes(room, level, trap)
    ]


def _suits(step: Step, question: Question) -> bool:
    return (
        step.street in (0, question.hand and question.hand.street)
        and step.topic in ("", question.topic)
        and all(is_spot(spot, question) for spot in step.spot)
    )
