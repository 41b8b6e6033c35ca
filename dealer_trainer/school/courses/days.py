"""Editing a course's days, whether it is an instructor's own or a class's."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from ...errors import Marked, Refusal
from ...i18n import N_, Translator
from ...lessons.path import LESSONS
from ..sets.entries import MOST_HANDS
from ..storage.tables import Activity, Course, CourseDay
from ..storage.texts import LONGEST_TITLE, checked_day_note, checked_title
from . import activities, timetable
from .activities import KIND_NAMES, terms_of

MOST_DAYS = 60
TOO_MANY_DAYS = N_("A course holds at most %(most)s days.")


@dataclass(frozen=True)
class DayPlan:
    title: str
    note: str
    lessons: Sequence[str]
    table_test: bool
    # New ones, at most one of each kind.
    activities: Sequence[Activity]


def add(db: Session, course: Course, _: Translator) -> CourseDay:
    """Add an empty day at the end; in a class's course, on the next meeting."""
    if len(course.days) >= MOST_DAYS:
        raise Refusal(TOO_MANY_DAYS, most=MOST_DAYS)
    day = CourseDay(number=len(course.days) + 1, title=_("A new day"), note="", lessons=[], table_test=False)
    day.held_on = timetable.due_on(course.days[-1]) if course.classroom else None
    course.days.append(day)
    db.flush()
    return day


def change(db: Session, day: CourseDay, plan: DayPlan) -> None:
    """Make a day as planned. An activity that is asked for as it stands keeps its questions and its results."""
    _retitle(day, checked_title(plan.title))
    day.note, day.table_test = checked_day_note(plan.note), plan.table_test
    day.lessons = [lesson for lesson in LESSONS if lesson in plan.lessons]
    for kind, name in KIND_NAMES.items():
        old, new = day.activity(kind), next((one for one in plan.activities if one.kind == kind), None)
        if new and new.source == "hands" and new.count > MOST_HANDS:
            too_many = Refusal(N_("%(field)s: the most is %(most)s hands."), field=Marked(name), most=MOST_HANDS)
            raise too_many.about(f"{kind}_count")
        if old and new and _questions_of(old) == _questions_of(new):
            if not old.assignment:
                old.minutes, old.pass_mark = new.minutes, new.pass_mark
            continue
        if old and activities.is_attempted(db, old):
            message = N_("%(field)s: it has been attempted, so it stays with its results.")
            raise Refusal(message, field=Marked(name)).about(kind)
        if old:
            if new:
                _keep_terms(old, new)
            activities.drop(db, old)
        if new:
            day.activities.append(new)
    db.flush()


def move(db: Session, day: CourseDay, number: int) -> None:
    """Give a day another place in its course. In a class's, the dates stay where they were and the days change."""
    course = day.course
    others = [other for other in course.days if other is not day]
    others.insert(number - 1, day)
    if course.classroom:
        timetable.redate(db, others, [timetable.date_of(one) for one in course.days])
    _renumber(course, others)


def remove(db: Session, day: CourseDay) -> None:
    """Delete a day. The others keep their dates, and what has been attempted stays with the class."""
    course = day.course
    if len(course.days) == 1:
        raise Refusal(N_("A course needs at least one day."))
    for activity in [*day.activities]:
        activities.drop(db, activity)
    _renumber(course, [other for other in course.days if other is not day])


def _questions_of(activity: Activity) -> tuple[str, int]:
    chosen = activity.drill_set if activity.source == "set" else None
    return activity.source, chosen.id if chosen else activity.count


def _keep_terms(old: Activity, new: Activity) -> None:
    """Carry over the terms that a day's form does not ask for."""
    for name, value in terms_of(old).items():
        if old.assignment or name not in ("minutes", "pass_mark"):
            setattr(new, name, value)


def _retitle(day: CourseDay, title: str) -> None:
    """Rename a day, and what was named after it."""
    for activity in day.activities:
        for named in (activity.assignment, activity.drill_set if activity.source != "set" else None):
            if named and named.title.startswith(day.title):
                named.title = (title + named.title.removeprefix(day.title))[:LONGEST_TITLE]
    day.title = title


def _renumber(course: Course, days: list[CourseDay]) -> None:
    course.days = days
    for number, day in enumerate(days, 1):
        day.number = number
