"""Laying out Progress's two line charts: speed over the days, and mock auditions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, tzinfo
from typing import NamedTuple

from ...school.progress.figures import Figures
from ...school.runs.marks import Result
from ...school.runs.modes import Audition

MOST_AUDITIONS = 10


class Dot(NamedTuple):
    day: date
    # A whole percentage: of the target time, or of the marks.
    value: int
    meets_standard: bool
    # Percentages across and down.
    x: float
    y: float


@dataclass(frozen=True)
class Chart:
    dots: list[Dot]
    # How far down the line of the standard is.
    standard_y: float


def speed_chart(days: Mapping[date, Figures]) -> Chart:
    """Each day's median time as a share of the target."""
    shares = {day: round(100 * one.pace) for day, one in sorted(days.items()) if one.pace is not None}
    return _chart([(day, share, share <= 100) for day, share in shares.items()], standard=100, margin=30)


def audition_chart(auditions: Sequence[Result], zone: tzinfo | None) -> Chart:
    """The last few that were finished, given oldest first."""
    scores = [
        (one.run.started_at.astimezone(zone).date(), one.score.percent or 0, one.outcome == "passed")
        for one in auditions
        if one.over
    ]
    return _chart(scores[-MOST_AUDITIONS:], standard=Audition.PASS_MARK, margin=10)


def _chart(values: Sequence[tuple[date, int, bool]], standard: int, margin: int) -> Chart:
    """Space the values evenly, on a scale that has room for them all and for a margin round the standard."""
    shown = [standard - margin, standard + margin, *(value for _day, value, _meets in values)]
    lowest, highest = min(shown), max(shown)

    def down(value: int) -> float:
        return round(88 - 66 * (value - lowest) / (highest - lowest), 1)

    def across(place: int) -> float:
        return round(8 + 84 * place / (len(values) - 1), 1) if len(values) > 1 else 50

    return Chart([Dot(*one, across(place), down(one[1])) for place, one in enumerate(values)], down(standard))
