"""The rule for being table-ready, and the figures of the progress page."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from itertools import takewhile
from statistics import median
from typing import TypeVar

from .learner import Observation

RECENT_DAYS = 28
WINDOW, RIGHT, TIMED, DAYS = 10, 9, 5, 2

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Figures:
    answered: int
    right: int
    timed: int
    # Medians over the timed answers; None if there are none.
    seconds: float | None
    target: float | None
    pace: float | None

    @property
    def accuracy(self) -> float:
        return self.right / self.answered if self.answered else 0


@dataclass(frozen=True)
class Readiness:
    """One skill's last level-3 answers."""

    figures: Figures
    days: int

    @property
    def accurate(self) -> bool:
        return self.figures.answered == WINDOW and self.figures.right >= RIGHT

    @property
    def quick(self) -> bool:
        return self.figures.timed >= TIMED and (self.figures.pace or 0) <= 1

    @property
    def ready(self) -> bool:
        return self.accurate and self.quick and self.days >= DAYS


def figures(seen: Sequence[Observation]) -> Figures:
    timed = [one for one in seen if one.timed]
    return Figures(
        len(seen),
        sum(one.correct for one in seen),
        len(timed),
        median(one.milliseconds for one in timed) / 1000 if timed else None,
        median(one.target_milliseconds for one in timed) / 1000 if timed else None,
        median(one.milliseconds / max(one.target_milliseconds, 1) for one in timed) if timed else None,
    )


def figures_by(seen: Sequence[Observation], key: Callable[[Observation], Key]) -> dict[Key, Figures]:
    groups = defaultdict(list)
    for one in seen:
        groups[key(one)].append(one)
    return {name: figures(group) for name, group in groups.items()}


def readiness(recent: Sequence[Observation], skill: str, zone: tzinfo | None) -> Readiness:
    """Judge one skill from answers listed oldest first. Days count back for as long as each ended up to standard."""
    hardest = [one for one in recent if one.skill == skill and one.level == 3]
    day_ends = {one.at.astimezone(zone).date(): count for count, one in enumerate(hardest, 1)}
    held = takewhile(_is_up_to_standard, (figures(hardest[:end][-WINDOW:]) for end in reversed(day_ends.values())))
    return Readiness(figures(hardest[-WINDOW:]), len(list(held)))


def _is_up_to_standard(window: Figures) -> bool:
    """Whether the answers up to a day's end were accurate and quick. On the first day, half a window will do."""
    return (
        2 * window.answered >= WINDOW and window.answered - window.right <= WINDOW - RIGHT and (window.pace or 0) <= 1
    )
