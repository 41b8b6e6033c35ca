"""Finding where on the path an experienced dealer should start.

It climbs the units, asking a few questions of each. A miss gets a second chance, and a second miss leaves that unit
to be learned. It stops as soon as going on would tell nothing more.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine import Rulebook
from .path import UNITS, Lesson, Step

# Every later unit builds on these.
FOUNDATIONS = ("cards", "stud")
MISSES_IN_A_UNIT = 2
UNITS_MISSED = 2


@dataclass(frozen=True)
class Placing:
    # The units that can be skipped.
    passed: tuple[str, ...]
    # What to ask next; None once it has its answer.
    next: tuple[Lesson, Step] | None


def placing(answers: Sequence[bool], rules: Rulebook) -> Placing:
    """Where a placement stands after these answers."""
    passed: list[str] = []
    given, missed = iter(answers), 0
    for unit in UNITS.values():
        check = next(lesson for lesson in unit.lessons if lesson.kind == "check")
        waiting, misses = [step for step in check.steps_under(rules) if step.placement], 0
        while waiting and misses < MISSES_IN_A_UNIT:
            if (right := next(given, None)) is None:
                return Placing(tuple(passed), (check, waiting[0]))
            waiting, misses = waiting[right:], misses + (not right)
        if not waiting:
            passed.append(unit.id)
        elif unit.id in FOUNDATIONS or (missed := missed + 1) == UNITS_MISSED:
            break
    return Placing(tuple(passed), None)
