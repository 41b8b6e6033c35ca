"""A trainee's work in one class: what is for today, what is overdue, what is coming and what is done."""

from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy.orm import Session

from ...lessons.path import Lesson
from ..assignments.standings import Standing, standings
from ..assignments.terms import given_to
from ..courses import timetable
from ..runs.marks import Result, shows_results
from ..storage.tables import Course, CourseDay, Enrolment
from .lesson_places import PathProgress

When = Literal["today", "overdue", "coming", "done"]


@dataclass(frozen=True)
class Work:
    """Some of one day's work; or, with no day, assignments outside the course."""

    day: CourseDay | None
    lessons: list[Lesson] = field(default_factory=list)
    standings: list[Standing] = field(default_factory=list)


@dataclass(frozen=True)
class Agenda:
    course: Course | None
    today: list[Work]
    overdue: list[Work]
    coming: list[Work]
    done: list[Work]

    @property
    def last_exam_result(self) -> Result | None:
        """Of the exams that are behind them and released, the one that they sat last."""
        exams = [one for work in self.done for one in work.standings if one.assignment.exam]
        released = [one.counted for one in exams if one.counted and shows_results(one.counted.run)]
        return max(released, key=lambda result: result.run.started_at, default=None)


def agenda_of(db: Session, trainee: Enrolment, path: PathProgress) -> Agenda:
    classroom = trainee.classroom
    course, today = timetable.course_of(db, classroom, whole=True), classroom.today
    agenda = Agenda(course, [], [], [], [])
    unplaced = {one.assignment.id: one for one in standings(db, [trainee], given_to(db, classroom))[0]}

    def put(when: When, day: CourseDay | None) -> Work:
        listed: list[Work] = getattr(agenda, when)
        if not listed or listed[-1].day is not day:
            listed.append(Work(day))
        return listed[-1]

    def when_to_do(one: Standing) -> When:
        if one.is_let_off and not one.current:
            return "done"
        if one.assignment.is_ahead and not one.attempts:
            return "coming"
        if one.status == "overdue" and one.assignment.admission != "open":
            return "overdue"
        return "today" if one.current or not one.counted else "done"

    for day in course.days if course else ():
        past = timetable.due_on(day) <= today
        when: When = "done" if past else "today" if timetable.date_of(day) <= today else "coming"
        if not past:
            put(when, day)
        for lesson in timetable.lessons_of(day):
            put("overdue" if past and not path.is_behind_them(lesson) else when, day).lessons.append(lesson)
        for activity in sorted(day.activities, key=lambda one: one.kind == "exam"):
            if one := unplaced.pop(activity.assignment_id or 0, None):
                # Work keeps to its day, unless it was opened early or is behind them already.
                apart = past or (when == "coming" and when_to_do(one) != "coming")
                put(when_to_do(one) if apart else when, day).standings.append(one)
    for one in sorted(unplaced.values(), key=lambda one: not one.current):
        put(when_to_do(one), None).standings.append(one)
    # The day in hand comes first, then what else is open.
    in_hand = timetable.current_day(course, today) if course else None
    agenda.today.sort(key=lambda work: work.day is not in_hand)
    return agenda
