"""How accurate and how quick some answers were."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import TypeVar

from .learner import Observation

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Figures:
    answered: int
    right: int
    timed: int
    # Medians over the timed answers; None if there are none. The pace is the time as a share of its target.
    seconds: float | None
    target: float | None
    pace: float | None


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


def figures_by(seen: Iterable[Observation], key: Callable[[Observation], Key]) -> dict[Key, Figures]:
    groups = defaultdict(list)
    for one in seen:
        groups[key(one)].append(one)
    return {name: figures(group) for name, group in groups.items()}
