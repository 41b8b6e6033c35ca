"""Finding which lessons an experienced dealer can skip.

Every unit is probed, however the others went. Within a unit, a question is left out after a miss on what it builds on.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..cardroom.room import Room
from .path import UNITS, Lesson, Step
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
            if needed.isdisjoint(probe.places) or not probe.applies(room.rules):
                continue
            if probe.given and probe.given not in known:
                continue
            if (right := next(given, None)) is None:
                return Placing((*passed, *known), (unit.check, probe))
            known |= dict.fromkeys(probe.places if right else ())
        taught = [lesson.id for lesson in unit.lessons_under(room.rules) if lesson.kind == "lesson"]
        passed += [unit.id] if known and known.keys() >= set(taught) else known
    return Placing(tuple(passed), None)
