"""The two courses that come with the app, built from the path. Classes follow them, and so do own plans."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ...i18n import Translator, read_worded
from ...lessons.path import UNITS
from ..storage.tables import Course, CourseDay
from .activities import new_activity


@dataclass(frozen=True)
class _Day:
    title: str
    note: str
    takes: list[str]
    exam: int = 0
    table_test: bool = False
    homework: bool = True

    @property
    def lessons(self) -> list[str]:
        return [
            one
            for name in self.takes
            for one in ([lesson.id for lesson in UNITS[name].lessons] if name in UNITS else [name])
        ]


_WRITTEN = read_worded(Path(__file__).with_suffix(".toml"), "title", "for_whom", "note")
# Each with its title, whom it is for, and its days.
READY_MADE = {
    name: (one["title"], one["for_whom"], [_Day(**day) for day in one["days"]]) for name, one in _WRITTEN.items()
}
BEGINNERS = "from-nothing"
CROSSOVER = "crossover"


def ready_made(name: str, _: Translator) -> Course:
    """A ready-made course in the instructor's language. It is not stored."""
    title, _for_whom, days = READY_MADE[name]
    return Course(title=_(title), days=[_built(number, day, _) for number, day in enumerate(days, 1)])


@cache
def lessons_in(name: str) -> frozenset[str]:
    return frozenset(lesson for day in READY_MADE[name][2] for lesson in day.lessons)


def title_over(name: str, lesson: str) -> str | None:
    """The marked title of the day that holds a lesson. None if that day takes a whole unit."""
    parts = (day for day in READY_MADE[name][2] if UNITS.keys().isdisjoint(day.takes))
    return next((day.title for day in parts if lesson in day.takes), None)


def _built(number: int, day: _Day, _: Translator) -> CourseDay:
    built = CourseDay(
        number=number, title=_(day.title), note=_(day.note), lessons=day.lessons, table_test=day.table_test
    )
    if day.homework:
        built.activities = [new_activity("live", "day"), new_activity("practice", "day")]
    if day.exam:
        built.activities.append(new_activity("exam", "so-far", day.exam, minutes=day.exam * 3 // 2))
    return built
