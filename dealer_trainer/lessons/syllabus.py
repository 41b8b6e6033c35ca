"""The lessons that a room needs, and about how long each takes."""

from functools import lru_cache

from ..cardroom.room import Room
from ..drills.skills import SKILLS
from .path import LESSONS, Lesson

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


def _is_needed(lesson: Lesson, room: Room) -> bool:
    if lesson.for_games and set(lesson.for_games).isdisjoint(room.games):
        return False
    # A room that takes no rake needs no lesson on it.
    return any(step.skill not in SKILLS or SKILLS[step.skill].is_in_mixes(room) for step in lesson.steps_in(room))
