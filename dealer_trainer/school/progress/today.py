"""What a trainee has to do today, part by part: their class's day if it is on a course, and their own plan's."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy.orm import Session

from ...drills.selection import Selection
from ...lessons.path import LESSONS, Lesson
from ...lessons.syllabus import is_taught_in
from ..assignments.standings import Standing, standings
from ..courses import timetable
from ..storage.tables import Course, CourseDay, Enrolment, Person, Run
from . import own_plan
from .learner import Learner
from .lesson_places import PathProgress, path_of
from .on_offer import open_to_practice
from .own_plan import Plan


@dataclass(frozen=True)
class Part:
    kind: Literal["lesson", "assignment", "practice", "hands", "audition"]
    done: bool
    lesson: Lesson | None = None
    standing: Standing | None = None
    # Its questions or hands, and their run once it is begun.
    count: int = 0
    run: Run | None = None

    @property
    def can_be_started(self) -> bool:
        """Whether it is still to do, and open. An exam may be waiting for its instructor."""
        return not self.done and not (self.standing and not self.standing.current and self.standing.why_cannot_start)


@dataclass(frozen=True)
class Today:
    parts: list[Part]
    plan: Plan
    path: PathProgress
    # While their class is on one: its course, and the day in hand unless the first is still to come.
    course: Course | None = None
    class_day: CourseDay | None = None

    @property
    def next_part(self) -> Part | None:
        return next((part for part in self.parts if part.can_be_started), None)

    @property
    def is_done(self) -> bool:
        return bool(self.parts) and all(part.done for part in self.parts)

    @property
    def is_under_way(self) -> bool:
        lessons = (part.lesson for part in self.parts if part.lesson)
        has_begun = any(part.done for part in self.parts) or any(map(self.path.is_under_way, lessons))
        return has_begun or self.plan.begun is not None

    @property
    def may_go_on(self) -> bool:
        """Whether a further day of their own can be begun: nothing is left to start, and it would hold something."""
        day = self.plan.day
        return self.next_part is None and bool(day.lessons or day.questions or day.hands or self.plan.ahead)

    def holds(self, work: Lesson | Run) -> bool:
        """Whether a lesson or a run is one of the parts that they are working through."""
        if isinstance(work, Lesson):
            return (self.course or self.plan.begun) is not None and any(part.lesson is work for part in self.parts)
        assignments = [part.standing.assignment for part in self.parts if part.standing]
        return work.assignment in assignments or any(part.run is work for part in self.parts)


def today_for(
    db: Session, person: Person, usual: Selection, learner: Learner, *, one_more: bool = False
) -> Today | None:
    """A person's parts for today. None for someone who has no plan yet, and no course."""
    path = path_of(db, person, usual.room)
    place = person.enrolment
    course = timetable.course_of(db, place.classroom, whole=True) if place and path.course_lessons is not None else None
    if not (course or own_plan.has_plan(person, path)):
        return None
    plan = own_plan.plan_of(db, person, usual, path, learner, one_more=one_more)
    own = _own_parts(plan, path, has_practice=bool(open_to_practice(usual, path.taught(learner))))
    if not (place and course):
        return Today(own, plan, path)
    day = timetable.current_day(course, place.classroom.today)
    parts = _class_parts(db, place, day, path)
    return Today(parts + own if plan.begun or one_more else parts, plan, path, course, day)


def _own_parts(plan: Plan, path: PathProgress, has_practice: bool) -> list[Part]:
    day = plan.day
    practice, hands = (plan.begun.practice, plan.begun.box) if plan.begun else (None, None)
    parts = [Part("lesson", path.is_done(lesson), lesson) for lesson in day.lessons]
    # The lessons that it was to go over may have been left for later.
    if day.questions and (practice or has_practice or not all(part.done for part in parts)):
        parts.append(Part("practice", own_plan.is_over(practice), count=day.questions, run=practice))
    if day.hands:
        parts.append(Part("audition" if day.audition else "hands", own_plan.is_over(hands), count=day.hands, run=hands))
    return parts


def _class_parts(db: Session, place: Enrolment, day: CourseDay | None, path: PathProgress) -> list[Part]:
    """The lessons that they still owe and the day's own, then its homework and its exam."""
    if day is None:
        return []
    reached = [LESSONS[name] for name in path.course_lessons or () if name in LESSONS]
    lessons = [
        one
        for one in reached
        if is_taught_in(one, path.room) and (one.id in day.lessons or not path.is_behind_them(one))
    ]
    set_today = sorted((one.assignment for one in day.activities if one.assignment), key=lambda one: one.exam)
    work = [one for one in standings(db, [place], set_today)[0] if one.attempts or not one.is_let_off]
    return [
        *(Part("lesson", path.is_behind_them(lesson), lesson) for lesson in lessons),
        *(Part("assignment", bool(one.counted and not one.current), standing=one) for one in work),
    ]
