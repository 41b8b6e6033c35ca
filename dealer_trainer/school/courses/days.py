"""Editing a course's days, whether it is an instructor's own or a class's."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass

from sqlalchemy.orm import Session

from ...errors import Marked, Refusal
from ...i18n import N_, Translator
from ...lessons.path import LESSONS
from ..sets import drill_sets
from ..sets.entries import MOST_HANDS
from ..storage import items
from ..storage.tables import Activity, Course, CourseDay, Deal, Person
from ..storage.texts import LONGEST_TITLE, checked_day_note, checked_title
from . import activities, timetable
from .activities import KIND_NAMES

MOST_DAYS = 60


@dataclass(frozen=True)
class DayPlan:
    title: str
    note: str
    lessons: Sequence[str]
    table_test: bool
    # New ones, at most one of each kind.
    activities: Sequence[Activity]


def check_day_count(count: int) -> None:
    if count < 1:
        raise Refusal(N_("A course needs at least one day."))
    if count > MOST_DAYS:
        raise Refusal(N_("A course holds at most %(most)s days."), most=MOST_DAYS)


def add(db: Session, course: Course, _: Translator) -> CourseDay:
    """Add an empty day at the end; in a class's course, on the next meeting that is still to come."""
    check_day_count(len(course.days) + 1)
    day = CourseDay(number=len(course.days) + 1, title=_("A new day"), note="", lessons=[], table_test=False)
    if course.classroom:
        earliest = max(timetable.due_on(course.days[-1]), course.classroom.today)
        day.held_on = next(timetable.meetings(earliest, course.weekdays))
    course.days.append(day)
    db.flush()
    return day


def change(db: Session, day: CourseDay, plan: DayPlan, instructor: Person) -> None:
    """Make a day as planned. An activity that is asked for as it stands keeps its questions and its results."""
    _retitle(day, checked_title(plan.title))
    day.note, day.table_test = checked_day_note(plan.note), plan.table_test
    day.lessons = [lesson for lesson in LESSONS if lesson in plan.lessons]
    for kind, name in KIND_NAMES.items():
        old, new = day.activity(kind), next((one for one in plan.activities if one.kind == kind), None)
        if new and new.source == "hands" and new.count > MOST_HANDS:
            too_many = Refusal(N_("%(field)s: the most is %(most)s hands."), field=Marked(name), most=MOST_HANDS)
            raise too_many.about(f"{kind}_count")
        if old and not (new and _questions_of(old) == _questions_of(new)):
            if activities.is_attempted(db, old):
                message = N_("%(field)s: it has been attempted, so it stays with its results.")
                raise Refusal(message, field=Marked(name)).about(kind)
            if new:
                _ask_instead(db, old, new, instructor)
            elif activities.is_graded(db, old):
                message = N_("%(field)s: it is overdue, and counts in grades. To drop it, withdraw it on its own page.")
                raise Refusal(message, field=Marked(name)).about(kind)
            else:
                activities.drop(db, old)
        if new and old is None:
            day.activities.append(new)
        elif new and old and not old.assignment:
            old.minutes, old.pass_mark = new.minutes, new.pass_mark
    activities.discard_unused_sets(db)


def move(db: Session, day: CourseDay, number: int) -> None:
    """Give a day another place in its course. In a class's, the dates stay where they were and the days change."""
    course = day.course
    others = [other for other in course.days if other is not day]
    others.insert(number - 1, day)
    with timetable.moving_days(db, course) if course.classroom else nullcontext():
        dates = [one.held_on for one in course.days]
        renumber(course, others)
        for one, held_on in zip(others, dates, strict=True):
            one.held_on = held_on


def remove(db: Session, day: CourseDay) -> None:
    """Delete a day. The others keep their dates, and work that has a result stays with the class."""
    course = day.course
    check_day_count(len(course.days) - 1)
    for activity in [*day.activities]:
        activities.drop(db, activity)
    renumber(course, [other for other in course.days if other is not day])
    # Work runs until the next day that is left. What is already late stays so.
    for activity in timetable.activities_in(course):
        assignment = activity.assignment
        if assignment and assignment.late_from and assignment.late_from > assignment.classroom.today:
            assignment.late_from = timetable.due_on(activity.day)


def _questions_of(activity: Activity) -> tuple[str, int]:
    chosen = activity.drill_set if activity.source == "set" else None
    return activity.source, chosen.id if chosen else activity.count


def _ask_instead(db: Session, old: Activity, new: Activity, instructor: Person) -> None:
    """Give an activity other questions. Its assignment stays, with its dates and allowances."""
    refilled = new.source != "set" and activities.is_as_dealt(db, old)
    if not refilled:
        activities.keep_own_work(db, old)
    old.source, old.count, old.dealt_for = new.source, new.count, None
    if refilled:
        return
    old.drill_set = new.drill_set
    if old.assignment:
        if old.drill_set is None:
            # An assignment needs a set, so it gets an empty one for `planned_sets` to fill.
            old.drill_set = drill_sets.create(db, instructor, old.assignment.title, old.assignment.drill_set.room)
            old.drill_set.of_course, old.dealt_items = True, []
        items.discard_deals(db, Deal.assignment_id == old.assignment.id)
        old.assignment.drill_set = old.drill_set


def _retitle(day: CourseDay, title: str) -> None:
    """Rename a day, and what was named after it."""
    for activity in day.activities:
        for named in (activity.assignment, activity.drill_set if activity.source != "set" else None):
            if named and named.title.startswith(day.title):
                named.title = (title + named.title.removeprefix(day.title))[:LONGEST_TITLE]
    day.title = title


def renumber(course: Course, days: list[CourseDay]) -> None:
    course.days = days
    for number, day in enumerate(days, 1):
        day.number = number
