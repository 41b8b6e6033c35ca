"""Assigning a set to a class, changing its terms, and allowing one trainee more."""

from dataclasses import dataclass, fields
from datetime import datetime, timedelta

from sqlalchemy import delete, exists, select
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

    @classmethod
    def of(cls, assignment: Assignment) -> "Terms":
        return cls(**{term.name: getattr(assignment, term.name) for term in fields(cls)})


def given_to(db: Session, classroom: Classroom) -> list[Assignment]:
    return list(db.scalars(select(Assignment).where(Assignment.classroom_id == classroom.id).order_by(Assignment.id)))


def latest_attempted(db: Session, classroom: Classroom) -> Assignment | None:
    """The last of a class's assignments, in the order given, that anyone has started."""
    attempted = exists().where(Run.assignment_id == Assignment.id)
    query = select(Assignment).where(Assignment.classroom_id == classroom.id, attempted)
    return db.scalar(query.order_by(Assignment.id.desc()).limit(1))


def assign(db: Session, classroom: Classroom, drill_set: DrillSet, terms: Terms) -> Assignment:
    if not entries.size(db, drill_set):
        raise Refusal(entries.EMPTY).about("set")
    if terms.due_at and terms.due_at <= now():
        raise Refusal(N_("The due date has already passed.")).about("due_at")
    assignment = Assignment(classroom=classroom, drill_set=drill_set)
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
    with moving_deadlines(db, assignment, may_end):
        _agree(assignment, terms)


def withdraw(db: Session, assignment: Assignment) -> None:
    if attempts_at(db, assignment):
        raise Refusal(N_("This assignment has been attempted, so it stays with its results."))
    _discard_deals(db, assignment)
    db.delete(assignment)


def change_set(db: Session, assignment: Assignment, drill_set: DrillSet) -> None:
    """Put other questions in an assignment that nobody has attempted."""
    _discard_deals(db, assignment)
    assignment.drill_set = drill_set


def allowances(db: Session, assignment: Assignment) -> dict[int, Allowance]:
    found = db.scalars(select(Allowance).where(Allowance.assignment_id == assignment.id))
    return {allowance.enrolment_id: allowance for allowance in found}


def allow(
    db: Session, assignment: Assignment, trainee: Enrolment, minutes: int | None, attempts: int | None, may_end: int = 0
) -> int:
    """Set a trainee's extra minutes and attempts; None leaves one as it is. Returns how many minutes they gained."""
    key = {"assignment_id": assignment.id, "enrolment_id": trainee.id}
    allowance = db.get(Allowance, key) or Allowance(**key, minutes=0, attempts=0)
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


def _discard_deals(db: Session, assignment: Assignment) -> None:
    dealt = db.scalars(delete(Deal).where(Deal.assignment_id == assignment.id).returning(Deal.item_id)).all()
    items.discard_unused(db, dealt)


def _agree(assignment: Assignment, terms: Terms) -> None:
    if terms.opens_at and terms.due_at and terms.due_at <= terms.opens_at:
        raise Refusal(N_("The due date must come after the opening date.")).about("due_at")
    for name, value in (vars(terms) | {"title": checked_title(terms.title)}).items():
        setattr(assignment, name, value)
