"""Laying out a skill's days as two small line charts."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from ...school.progress.readiness import Figures

Point = tuple[float, float]


@dataclass(frozen=True)
class DayChart:
    """One skill's days. Points are percentages across and down."""

    days: dict[date, Figures]
    accuracy: list[Point]
    seconds: list[Point]
    target: list[Point]


def day_charts(figures: Mapping[tuple[str, date], Figures]) -> dict[str, DayChart]:
    by_skill: dict[str, dict[date, Figures]] = defaultdict(dict)
    for (skill, day), of_day in sorted(figures.items()):
        by_skill[skill][day] = of_day
    return {skill: _chart(days) for skill, days in by_skill.items()}


def _chart(days: dict[date, Figures]) -> DayChart:
    span = (max(days) - min(days)).days
    most = max(max(one.seconds or 0, one.target or 0, 1) for one in days.values())

    def points(values: Mapping[date, float | None], top: float) -> list[Point]:
        return [
            (round(4 + 92 * (day - min(days)).days / span, 1) if span else 50, round(90 - 80 * value / top, 1))
            for day, value in values.items()
            if value is not None
        ]

    return DayChart(
        days,
        points({day: one.accuracy for day, one in days.items()}, 1),
        points({day: one.seconds for day, one in days.items()}, most),
        points({day: one.target for day, one in days.items()}, most),
    )
