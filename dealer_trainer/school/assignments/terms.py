"""Assigning a set to a class, changing its terms, and allowing one trainee more."""

from dataclasses import dataclass, fields
from datetime import datetime, timedelta

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..sets import entries
from ..storage import items
from ..storage.tables import Activity, Allowance, Assignment, Classroom, Deal, DrillSet, Enrolment, Run, now
from ..storage.texts import checked_title
from .attempts import attempts_at
from .timekeeping import moving_deadlines, resume

MOST_ATTEMPTS = 20
MOST_MINUTES = 1440


@dataclass(frozen=True)
class Terms:
    title: str
    exam: bool = True
    own_deals: bool = False
    opens_at: datetime | None = None
    due_at: datetime | None = None
    minutes: int | None = None
    attempts: int = 1
    keep_best: bool = True
    pass_mark: int = 80
    closes_desk: bool | None = None

    @classmethod
    def of(cls, assignment: Assignment) -> "Terms":
        return cls(**{term.name: getattr(assignment, term.name) for term in fields(cls)})


def given_to(db: Session, classroom: Classroom) -> list[Assignment]:
    """A class's assignments, by day."""
    query = select(Assignment).where(Assignment.classroom_id == classroom.id)
    return list(db.scalars(query.order_by(Assignment.set_on, Assignment.id)))


def latest_attempted(db: Session, classroom: Classroom) -> Assignment | None:
    """The last of a class's assignments, by day, that anyone has started."""
    attempted = exists().where(Run.assignment_id == Assignment.id)
    query = select(Assignment).where(Assignment.classroom_id == classroom.id, attempted)
    return db.scalar(query.order_by(Assignment.set_on.desc(), Assignment.id.desc()).limit(1))


def assign(db: Session, classroom: Classroom, drill_set: DrillSet, terms: Terms) -> Assignment:
    if not entries.size(db, drill_set):
        raise Refusal(entries.EMPTY).about("set")
    if terms.due_at and terms.due_at <= now():
        raise Refusal(N_("The due date has already passed.")).about("due_at")
    assignment = Assignment(classroom=classroom, drill_set=drill_set, set_on=classroom.today)
    _agree(assignment, terms)
    db.add(assignment)
    db.flush()
    return assignment


def amend(db: Session, assignment: Assignment, terms: Terms, may_end: int = 0) -> None:
    """Change an assignment's terms, unless that would end more than `may_end` attempts."""
    if (terms.exam, terms.own_deals) != (assignment.exam, assignment.own_deals) and attempts_at(db, assignment):
        raise Refusal(N_("Once it has been attempted, an assignment keeps its kind and its way of dealing."))
    if terms.exam != assignment.exam and db.scalar(select(exists().where(Activity.assignment_id == assignment.id))):
        raise Refusal(N_("This belongs to a day of the course. To change its kind, edit that day.")).about("exam")
    if not terms.exam:
        resume(db, assignment)
    # A new hour is followed, whatever was done by hand before it.
    if not terms.exam or terms.opens_at not in (None, assignment.opens_at):
        assignment.admission = None
    with moving_deadlines(db, assignment, may_end):
        _agree(assignment, terms)


def withdraw(db: Session, assignment: Assignment) -> None:
    if attempts_at(db, assignment):
        raise Refusal(N_("This assignment has been attempted, so it stays with its results."))
    items.discard_deals(db, Deal.assignment_id == assignment.id)
    db.delete(assignment)


def allowances(db: Session, assignment: Assignment) -> dict[int, Allowance]:
    """By trainee, the extra time and attempts that have been given."""
    found = db.scalars(select(Allowance).where(Allowance.assignment_id == assignment.id))
    return {one.enrolment_id: one for one in found if one.minutes or one.attempts}


def allow(
    db: Session, assignment: Assignment, trainee: Enrolment, minutes: int | None, attempts: int | None, may_end: int = 0
) -> int:
    """Set a trainee's extra minutes and attempts; None leaves one as it is. Returns how many minutes they gained."""
    allowance = _allowance(db, assignment, trainee)
    gained = 0 if minutes is None else minutes - allowance.minutes
    with moving_deadlines(db, assignment, may_end) as running:
        allowance.minutes += gained
        allowance.attempts = allowance.attempts if attempts is None else attempts
        db.add(allowance)
        db.flush()
        for attempt in running:
            if attempt.enrolment_id == trainee.id:
                db.expire(attempt, ["allowance"])
                attempt.ends_at = attempt.ends_at and attempt.ends_at + timedelta(minutes=gained)
    return gained


def set_excused(db: Session, assignment: Assignment, trainee: Enrolment, excused: bool) -> None:
    """Leave an assignment out of one trainee's grade, done or not; or count it again."""
    allowance = _allowance(db, assignment, trainee)
    allowance.excused = excused
    db.add(allowance)


def _allowance(db: Session, assignment: Assignment, trainee: Enrolment) -> Allowance:
    key = {"assignment_id": assignment.id, "enrolment_id": trainee.id}
    return db.get(Allowance, key) or Allowance(**key, minutes=0, attempts=0, excused=False)


def _agree(assignment: Assignment, terms: Terms) -> None:
    if terms.opens_at and terms.due_at and terms.due_at <= terms.opens_at:
        raise Refusal(N_("The due date must come after the opening date.")).about("due_at")
    for name, value in (vars(terms) | {"title": checked_title(terms.title)}).items():
        setattr(assignment, name, value)
    if terms.opens_at and assignment.late_from is None:
        assignment.set_on = terms.opens_at.astimezone(assignment.classroom.zone).date()
