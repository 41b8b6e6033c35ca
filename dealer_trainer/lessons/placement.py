"""Finding which lessons an experienced dealer can skip.

Every unit is probed, however the others went. Within a unit, a question is left out after a miss on what it builds on.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..cardroom.room import Room
from .path import LESSONS, UNITS, Lesson, Step
from .syllabus import lessons_for


@dataclass(frozen=True)
class Placing:
    # The ids of the lessons that can be skipped; or of their unit, if all of it can.
    passed: tuple[str, ...]
    # What to ask next, with the check whose place on the path it shares. None once it has its answer.
    next: tuple[Lesson, Step] | None


def placing(answers: Sequence[bool], room: Room) -> Placing:
    """Where a placement stands after these answers."""
    needed = {lesson.id for lesson in lessons_for(room)}
    passed: list[str] = []
    given = iter(answers)
    for unit in UNITS.values():
        known: dict[str, None] = {}
        for probe in unit.probes:
            places = [name for name in probe.places if not _leans_on_a_new_game(LESSONS[name], room, passed)]
            if needed.isdisjoint(places) or not probe.applies(room):
                continue
            if probe.given and probe.given not in known:
                continue
            if (right := next(given, None)) is None:
                return Placing((*passed, *known), (unit.check, probe))
            known |= dict.fromkeys(places if right else ())
        taught = [lesson.id for lesson in unit.lessons_in(room) if lesson.kind == "lesson"]
        passed += [unit.id] if known and known.keys() >= set(taught) else known
    return Placing(tuple(passed), None)


def _leans_on_a_new_game(lesson: Lesson, room: Room, passed: Sequence[str]) -> bool:
    """Whether it has a step in a game whose unit they have not passed, which a question in stud cannot stand for."""
    games = {game for unit in UNITS.values() if unit.id in passed for game in unit.games}
    return any(step.for_games and step.is_for(room) and step.game not in games for step in lesson.steps)
