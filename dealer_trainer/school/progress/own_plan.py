"""Someone's own plan: the days that they have begun, those that are left, and starting each part of one."""

from dataclasses import dataclass, replace
from datetime import date
from random import Random

from sqlalchemy import select
from sqlalchemy.orm import Session

from ...cardroom.room import Room
from ...drills.selection import Selection
from ...lessons.path import LESSONS, Lesson
from ...lessons.syllabus import lessons_for
from ...lessons.taught import taught_in
from ..accounts.people import today_of
from ..runs import box, clock
from ..runs.starting import NewRun
from ..storage.tables import Goal, Person, PlanDay, Run
from . import plan_hands, workouts
from .learner import Learner
from .lesson_places import PathProgress, path_of
from .on_offer import open_to_practice
from .plan_layout import BACKGROUNDS, DayLayout, called_for, lay_out, lessons_left

# What a class's trainee is offered once the day's course work is done.
QUESTIONS_AFTER_CLASS = 15


@dataclass(frozen=True)
class Plan:
    goal: Goal
    today: date
    # Those before the one in hand, oldest first.
    earlier: list[PlanDay]
    # The one in hand, if it has been begun today.
    begun: PlanDay | None
    day: DayLayout
    # The days after it, and the lessons for which they leave no time.
    ahead: list[DayLayout]
    left_out: list[Lesson]

    @property
    def course(self) -> str:
        return BACKGROUNDS[self.goal.background].course

    @property
    def days_left(self) -> int | None:
        """The days until their date. None with no date, or once it has passed."""
        ready_by = self.goal.ready_by
        return (ready_by - self.today).days if ready_by and ready_by >= self.today else None

    @property
    def days_missed(self) -> int:
        """How many went by since the last that they began."""
        return max((self.today - self.earlier[-1].held_on).days - 1, 0) if self.earlier else 0


def has_plan(person: Person | None, path: PathProgress) -> bool:
    """Whether they have a plan: anyone has who has set a goal, or begun the path."""
    return bool(person and (person.goal or path.begun))


def plan_of(
    db: Session, person: Person, usual: Selection, path: PathProgress, learner: Learner, *, one_more: bool = False
) -> Plan:
    """Plan what is left, from today. With `one_more`, the day in hand is a new one, though one was begun today."""
    days = list(db.scalars(select(PlanDay).where(PlanDay.person_id == person.id).order_by(PlanDay.id)))
    today = today_of(person)
    # A course narrows the games that are dealt, but a miss in any of the room's may call for a lesson.
    room = person.classroom.room if person.classroom else usual.room
    begun = days[-1] if days and days[-1].held_on >= today and not one_more else None
    plan = Plan(person.goal or Goal(), today, days[:-1] if begun else days, begun, DayLayout((), 0, 0), [], [])
    if path.course_lessons is not None:
        has_seen_a_hand = any(LESSONS[name].shows_a_hand for name in path.course_lessons if name in LESSONS)
        after_class = DayLayout(tuple(called_for(room, path, learner)), QUESTIONS_AFTER_CLASS, int(has_seen_a_hand))
        return replace(
            plan, day=_as_begun(begun, room) if begun else _fitted(db, person, after_class, usual, path, learner)
        )
    background = BACKGROUNDS[plan.goal.background]
    left = [one for one in lessons_left(background, room, path, learner) if not begun or one.id not in begun.lessons]
    # The day of the audition itself is not one to plan, unless it is today.
    days_left = None if plan.days_left is None else max(plan.days_left, 1) - bool(begun)
    layout = lay_out(left, room, days_left, [not (day.lessons or day.audition) for day in days])
    if begun:
        return replace(plan, day=_as_begun(begun, room), ahead=layout.days, left_out=layout.left_out)
    first, *ahead = layout.days
    return replace(plan, day=_fitted(db, person, first, usual, path, learner), ahead=ahead, left_out=layout.left_out)


def begin(db: Session, person: Person, plan: Plan) -> PlanDay:
    """Store the day in hand, so that it stays as it is while they work through it."""
    if plan.begun:
        return plan.begun
    day = plan.day
    lessons = [lesson.id for lesson in day.lessons]
    sizes = {"questions": day.questions, "hands": day.hands, "audition": day.audition}
    db.add(begun := PlanDay(person_id=person.id, held_on=plan.today, lessons=lessons, **sizes))
    db.flush()
    return begun


def begun_today(db: Session, person: Person) -> PlanDay | None:
    query = select(PlanDay).where(PlanDay.person_id == person.id, PlanDay.held_on >= today_of(person))
    return db.scalar(query.order_by(PlanDay.id.desc()).limit(1))


def plan_afresh(db: Session, person: Person, usual: Selection) -> None:
    """After a new date or a placement, give up today's day if they have finished none of it."""
    if day := begun_today(db, person):
        path = path_of(db, person, usual.room)
        if not (day.practice or day.box or path.done.intersection(day.lessons)):
            db.delete(day)


def leave_for_later(db: Session, person: Person, lesson: str) -> None:
    """Take a lesson out of today. It is planned again for another day."""
    if day := begun_today(db, person):
        day.lessons = [one for one in day.lessons if one != lesson]


def deal_hands(db: Session, person: Person, day: DayLayout, usual: Selection, rng: Random) -> NewRun:
    pupil = workouts.pupil_of(db, person, usual.room)
    if day.audition:
        return plan_hands.deal_audition(usual.room, pupil.taught, day.hands, rng)
    return plan_hands.deal_practice(pupil.evidence, pupil.taught, box.experience_of(db, person), day.hands, rng)


def is_finished(day: PlanDay, path: PathProgress) -> bool:
    """Whether its last part is done."""
    if day.hands or day.questions:
        return is_over(day.box if day.hands else day.practice)
    return path.done.issuperset(day.lessons)


def is_over(run: Run | None) -> bool:
    return run is not None and clock.is_over(run)


def _as_begun(day: PlanDay, room: Room) -> DayLayout:
    """A stored day, less any lesson that their room has since stopped needing."""
    needed = {lesson.id: lesson for lesson in lessons_for(room)}
    return DayLayout(
        tuple(needed[name] for name in day.lessons if name in needed), day.questions, day.hands, day.audition
    )


def _fitted(
    db: Session, person: Person, day: DayLayout, usual: Selection, path: PathProgress, learner: Learner
) -> DayLayout:
    """A day as they can take it: with no practice until there is something to ask, and one hand if it is Guided."""
    taught = path.taught(learner)
    if not open_to_practice(usual, taught | taught_in(tuple(lesson.id for lesson in day.lessons), path.room)):
        day = replace(day, questions=0)
    if day.hands > 1:
        done = box.experience_of(db, person)
        if not done.dealt_a_hand or (not day.audition and plan_hands.needs_guiding(taught, done, usual.room)):
            day = replace(day, hands=1, audition=False)
    return day
