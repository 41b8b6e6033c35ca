"""The lessons that a room needs, and about how long each takes."""

from functools import lru_cache

from ..cardroom.room import Room
from ..drills.skills import SKILLS
from .path import LESSONS, UNIT_OF, Lesson

# Our own estimates, with the time to read an answer's reason.
MINUTES_AN_EXAMPLE = 0.25
MINUTES_A_QUESTION = 0.5


@lru_cache(maxsize=256)
def lessons_for(room: Room) -> tuple[Lesson, ...]:
    """The lessons that teach a room's games, in the path's order. Checks and whole hands teach nothing new."""
    return tuple(lesson for lesson in LESSONS.values() if lesson.kind == "lesson" and _is_needed(lesson, room))


@lru_cache(maxsize=1024)
def minutes_for(lesson: Lesson, room: Room) -> float:
    return sum(MINUTES_AN_EXAMPLE if step.is_example else MINUTES_A_QUESTION for step in lesson.steps_in(room))


def is_taught_in(lesson: Lesson, room: Room) -> bool:
    """Whether a course keeps a lesson in a room: it has steps there, and is not for a game that no table spreads."""
    needed_by = lesson.for_games or UNIT_OF[lesson.id].for_games
    is_for_others = needed_by and room.keeps_to_its_games and set(needed_by).isdisjoint(room.games)
    return bool(lesson.steps_in(room)) and not is_for_others


def _is_needed(lesson: Lesson, room: Room) -> bool:
    if lesson.for_games and set(lesson.for_games).isdisjoint(room.games):
        return False
    # A room that takes no rake needs no lesson on it.
    return any(step.skill not in SKILLS or SKILLS[step.skill].is_in_mixes(room) for step in lesson.steps_in(room))
