"""Dealing on what was missed: more questions like one, and a class's weakest traps."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product
from random import Random

from ...cardroom.room import Room
from ...drills.generator import questions
from ...drills.question import Question
from ...drills.selection import Selection, plans
from ...drills.skills import SKILL_OF_TRAP, SKILLS, TRAPS
from ...errors import Refusal
from ...i18n import N_
from ...lessons.taught import EVERYTHING, Taught, taught_in
from ..storage.tables import Entry, Item

# Deals in which to find one that fits. The rarest incident comes about once in twenty.
TRIES = 250


def on_trap(selection: Selection, trap: str, level: int = 3) -> Selection:
    """Narrow a selection to one trap, at the level nearest to this one that the trap can have."""
    level = min(level, 2) if TRAPS[trap].basic else max(level, 2)
    return replace(selection, skills=(SKILL_OF_TRAP[trap].id,), traps=(trap,), level=level)


def can_be_dealt(selection: Selection) -> bool:
    try:
        plans(selection)
    except Refusal:
        return False
    return True


def more_like(asked: Question, trap: str | None, room: Room, taught: Taught, count: int, rng: Random) -> list[Question]:
    """Deal questions with this one's skill, game, rulebook and topic, and this trap.

    They use the room's table where the trap can arise at it. If this one keeps to what is `taught`, so do they.
    """
    within = taught if taught.allows(asked) else EVERYTHING

    def is_alike(question: Question) -> bool:
        return question.topic == asked.topic and within.allows(question) and question != asked

    plain = Selection(skills=(asked.skill.id,), level=min(asked.level, 2))
    # Some incidents come only with a situational trap, whichever trap was fallen into.
    traps = dict.fromkeys([trap, *(one for one in asked.traps if not TRAPS[one].basic)])
    ways = [*(on_trap(plain, one, asked.level) for one in traps if one), plain]
    rooms = dict.fromkeys([room.like(asked.room), asked.room])
    dealt: list[Question] = []
    for way, tried in product(ways, rooms):
        dealt += _those_that_fit(replace(way, room=tried), is_alike, count - len(dealt), rng)
    if not dealt:
        raise Refusal(N_("No other question like this one can be dealt under its rulebook."))
    return dealt


@lru_cache(maxsize=64)
def reteachable(room: Room, lessons: tuple[str, ...] | None) -> dict[str, Selection]:
    """The traps that a class can be drilled on, each with how to deal it.

    They keep to the room's games; and on a course, to the `lessons` that it has reached.
    """
    taught = taught_so_far(room, lessons)
    ways = {
        trap.id: on_trap(Selection(room.with_games(*games)), trap.id)
        for trap in TRAPS.values()
        if (trap.basic or trap.id in taught.traps)
        and (games := taught.games_for(SKILL_OF_TRAP[trap.id].id, room.games))
    }
    return {trap: way for trap, way in ways.items() if can_be_dealt(way) and _has_taught_topic(way, taught)}


def _has_taught_topic(selection: Selection, taught: Taught) -> bool:
    """Whether a trap comes with a topic, such as an incident, that has been taught. Only dealing can tell."""
    if taught is EVERYTHING or not any(SKILLS[skill].topics_to_teach for skill in selection.skills):
        return True
    return any(map(taught.allows, islice(questions(selection, Random(0)), TRIES // 5)))


def deal_for_traps(
    room: Room, lessons: tuple[str, ...] | None, traps: Sequence[str], each: int, rng: Random
) -> list[Entry]:
    """Deal a class this many questions on each of these reteachable traps, shuffled."""
    ways, taught = reteachable(room, lessons), taught_so_far(room, lessons)
    dealt = [question for trap in traps for question in _those_that_fit(ways[trap], taught.allows, each, rng)]
    if not dealt:
        raise Refusal(N_("No trap stands out yet."))
    return [Entry(item=Item.of(question)) for question in rng.sample(dealt, len(dealt))]


def taught_so_far(room: Room, lessons: tuple[str, ...] | None) -> Taught:
    """What a class's course has taught; without a course, everything."""
    return EVERYTHING if lessons is None else taught_in(lessons, room)


def _those_that_fit(selection: Selection, fits: Callable[[Question], bool], most: int, rng: Random) -> list[Question]:
    found: list[Question] = []
    deals = questions(selection, rng)
    with suppress(Refusal):
        while len(found) < most and (question := next(filter(fits, islice(deals, TRIES)), None)):
            found.append(question)
    return found
