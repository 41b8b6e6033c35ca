"""A class's course and its dates: giving one, moving its days, and what it has taught by today."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from ...cardroom.room import Room
from ...errors import Refusal
from ...i18n import N_
from ...lessons.path import LESSONS, Lesson
from ...lessons.syllabus import is_taught_in
from ..assignments.terms import given_to
from ..assignments.timekeeping import moving_deadlines, put_off
from ..storage.tables import Activity, Assignment, Classroom, Course, CourseDay
from .activities import is_attempted

SPREAD_LESSON = "spread-limit"
_LESSONS_ON_BETS = ("bets", "the-cap")


@dataclass(frozen=True)
class Timetable:
    starts_on: date
    # Monday is 0.
    weekdays: tuple[int, ...] = (0, 1, 2, 3, 4)
    # None if the instructor opens each exam.
    exams_open_at: time | None = None


def course_of(db: Session, classroom: Classroom, *, whole: bool = False) -> Course | None:
    """The course that a class follows. `whole` also loads what each day holds."""
    query = select(Course).where(Course.classroom_id == classroom.id)
    held = selectinload(Course.days).selectinload(CourseDay.activities).joinedload(Activity.assignment)
    return db.scalar(query.options(held) if whole else query)


def give(db: Session, classroom: Classroom, course: Course, timetable: Timetable) -> Course:
    """Make a new course the class's own, and date its days. `planned_sets` then deals them."""
    if course_of(db, classroom):
        raise Refusal(N_("This class already has a course. Take that one away first."))
    if not timetable.weekdays:
        raise Refusal(N_("Choose at least one weekday.")).about("weekdays")
    for day, held_on in zip(course.days, meetings(timetable.starts_on, timetable.weekdays), strict=False):
        day.held_on = held_on
    classroom.checklist, classroom.weights = (
        course.checklist or classroom.checklist,
        course.weights or classroom.weights,
    )
    course.classroom, course.checklist, course.weights = classroom, None, None
    course.weekdays, course.exams_open_at = sorted(timetable.weekdays), timetable.exams_open_at
    add_spread_lesson(course, classroom.room)
    db.add(course)
    db.flush()
    return course


def add_spread_lesson(course: Course | None, room: Room) -> None:
    """Where a class's room has a spread, and its course teaches the bets but not that, put it on the same day."""
    if course is None or not LESSONS[SPREAD_LESSON].steps_in(room):
        return
    on_bets = [day for day in course.days if not {*day.lessons}.isdisjoint(_LESSONS_ON_BETS)]
    if on_bets and not any(SPREAD_LESSON in day.lessons for day in course.days):
        on_bets[-1].lessons = [lesson for lesson in LESSONS if lesson in (*on_bets[-1].lessons, SPREAD_LESSON)]


def meetings(first: date, weekdays: Collection[int], step: int = 1) -> Iterator[date]:
    """The dates on these weekdays from `first` on; with a `step` of -1, going back."""
    return (day for ahead in count(0, step) if (day := first + timedelta(ahead)).weekday() in weekdays)


def next_meeting(course: Course, after: date, step: int = 1) -> date:
    return next(meetings(after + timedelta(step), course.weekdays, step))


def date_of(day: CourseDay) -> date:
    assert day.held_on, "only a class's days have dates"
    return day.held_on


def move_the_rest(db: Session, first: CourseDay, step: int) -> None:
    """Move a day and all those after it to the next meeting; with a `step` of -1, to the one before."""
    course = first.course
    before, rest = course.days[: first.number - 1], course.days[first.number - 1 :]
    if before and next_meeting(course, date_of(first), step) <= date_of(before[-1]):
        raise Refusal(N_("Day %(number)s is on the meeting before, so this one cannot be."), number=len(before))
    with moving_days(db, course):
        for day in rest:
            day.held_on = next_meeting(course, date_of(day), step)


@contextmanager
def moving_days(db: Session, course: Course) -> Iterator[None]:
    """Guard a change to the dates of a class's days. Their assignments then follow, at the same times of day."""
    before = {day: (date_of(day), due_on(day)) for day in course.days}
    yield
    for activity in activities_in(course):
        if (assignment := activity.assignment) is None:
            continue
        was_held_on, was_due_on = before[activity.day]
        if shift := date_of(activity.day) - was_held_on:
            _shift(db, assignment, shift, is_attempted(db, activity))
        if shift or due_on(activity.day) != was_due_on:
            assignment.set_on, assignment.late_from = date_of(activity.day), due_on(activity.day)


def _shift(db: Session, assignment: Assignment, shift: timedelta, attempted: bool) -> None:
    """Move an assignment's dates. An exam is shut until its new day, though those who are sitting it go on.

    Homework that has been attempted stays open, and nothing that has been attempted is made due sooner.
    """
    classroom = assignment.classroom
    opens_at, due_at = (
        when and (when.astimezone(classroom.zone) + shift).astimezone(UTC)
        for when in (assignment.opens_at, assignment.due_at)
    )
    if assignment.exam or not attempted:
        assignment.opens_at = opens_at
    if not attempted or shift > timedelta():
        with moving_deadlines(db, assignment):
            assignment.due_at = due_at
    if assignment.admission and assignment.set_on + shift > classroom.today:
        put_off(assignment)


def follow_time_zone(db: Session, classroom: Classroom, old_zone: ZoneInfo) -> None:
    """Keep a course's hours on the clock, now that its class has another time zone. What has begun is left."""
    for activity in activities_in(course_of(db, classroom, whole=True)):
        if (assignment := activity.assignment) and not is_attempted(db, activity):
            assignment.opens_at, assignment.due_at = (
                when and when.astimezone(old_zone).replace(tzinfo=classroom.zone).astimezone(UTC)
                for when in (assignment.opens_at, assignment.due_at)
            )


def activities_in(course: Course | None) -> list[Activity]:
    return [activity for day in (course.days if course else ()) for activity in day.activities]


def outside_course(db: Session, classroom: Classroom, course: Course | None) -> list[Assignment]:
    planned = {activity.assignment_id for activity in activities_in(course)}
    return [one for one in given_to(db, classroom) if one.id not in planned]


def opening_of(activity: Activity, classroom: Classroom) -> datetime | None:
    """When an activity opens by itself: homework as its day begins, and an exam only if the course has an hour."""
    hour = activity.day.course.exams_open_at if activity.kind == "exam" else time()
    if hour is None:
        return None
    return datetime.combine(date_of(activity.day), hour, classroom.zone).astimezone(UTC)


def due_on(day: CourseDay) -> date:
    """The date by which a day's work should be done: that of the next day, or of the meeting after the last."""
    later = day.course.days[day.number :]
    return date_of(later[0]) if later else next_meeting(day.course, date_of(day))


def current_day(course: Course, today: date) -> CourseDay | None:
    """The day whose work is in hand: it has begun, and is not yet due."""
    return next((day for day in course.days if date_of(day) <= today < due_on(day)), None)


def exams_in_hand(course: Course | None, today: date) -> list[Assignment]:
    """The exams that a class's board opens and closes: today's, those that were never opened, and those left open."""
    in_hand = current_day(course, today) if course else None
    return [
        exam
        for activity in activities_in(course)
        if (exam := activity.assignment) and exam.exam
        if activity.day is in_hand or exam.admission == "open" or (exam.is_ahead and date_of(activity.day) <= today)
    ]


def is_over(course: Course, today: date) -> bool:
    return today >= due_on(course.days[-1])


def lessons_through(course: Course, number: int) -> tuple[str, ...]:
    return tuple(dict.fromkeys(lesson for day in course.days[:number] for lesson in day.lessons))


def lessons_so_far(db: Session, classroom: Classroom | None) -> tuple[str, ...] | None:
    """The lessons that a class's course has reached. None if it has no course with lessons, or that is over."""
    if classroom is None or not (course := course_of(db, classroom)) or not any(day.lessons for day in course.days):
        return None
    if is_over(course, classroom.today):
        return None
    return lessons_through(course, sum(date_of(day) <= classroom.today for day in course.days))


def lessons_of(day: CourseDay) -> list[Lesson]:
    """A day's lessons; in a class, less any that has nothing to teach in its room."""
    classroom = day.course.classroom
    lessons = filter(None, map(LESSONS.get, day.lessons))
    return [lesson for lesson in lessons if classroom is None or is_taught_in(lesson, classroom.room)]
