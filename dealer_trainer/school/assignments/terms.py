"""Assigning a set to a class, and running the clock of a live exam."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import exists, or_, select
from sqlalchemy.orm import Session, aliased

from ...errors import Refusal
from ...i18n import N_
from ..sets import deals
from ..sets import drill_sets as sets
from ..storage.tables import Allowance, Assignment, Classroom, DrillSet, Entry, Person, Round, Slot, now
from ..storage.texts import checked_title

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


def check_terms(terms: Terms, *, new: bool) -> None:
    if terms.opens_at and terms.due_at and terms.due_at <= terms.opens_at:
        raise Refusal(N_("The due date must come after the opening date."))
    if new and terms.due_at and terms.due_at <= now():
        raise Refusal(N_("The due date has already passed."))


def assign(db: Session, classroom: Classroom, drill_set: DrillSet, terms: Terms) -> Assignment:
    if not sets.size(db, drill_set):
        raise Refusal(N_("This set has no questions yet."))
    check_terms(terms, new=True)
    assignment = Assignment(classroom=classroom, drill_set=drill_set)
    _agree(assignment, terms)
    db.add(assignment)
    db.commit()
    return assignment


def amend(db: Session, assignment: Assignment, terms: Terms) -> None:
    if attempts_at(db, assignment) and (terms.exam, terms.own_deals) != (assignment.exam, assignment.own_deals):
        raise Refusal(N_("Once it has been attempted, an assignment keeps its kind and its way of dealing."))
    with _moving_deadlines(db, assignment):
        _agree(assignment, terms)


def withdraw(db: Session, assignment: Assignment) -> None:
    if attempts_at(db, assignment):
        raise Refusal(N_("This assignment has been attempted, so it stays with its results."))
    deals.discard(db, f"{assignment.id}/%")
    db.delete(assignment)
    db.commit()


def allow(db: Session, assignment: Assignment, trainee: Person, minutes: int, attempts: int) -> None:
    with _moving_deadlines(db, assignment):
        db.merge(Allowance(assignment_id=assignment.id, person_id=trainee.id, minutes=minutes, attempts=attempts))


def extend(db: Session, assignment: Assignment, minutes: int) -> None:
    """For everyone who has not finished, those yet to start included."""
    if not assignment.minutes and not assignment.due_at:
        raise Refusal(N_("This assignment has no time limit or due date to extend."))
    with _moving_deadlines(db, assignment):
        assignment.minutes = assignment.minutes and assignment.minutes + minutes
        assignment.due_at = assignment.due_at and assignment.due_at + timedelta(minutes=minutes)


def pause(db: Session, assignment: Assignment) -> None:
    assignment.paused_at = assignment.paused_at or now()
    db.commit()


def resume(db: Session, assignment: Assignment) -> None:
    """Everyone gets back the time that the pause took."""
    db.refresh(assignment, with_for_update=True)
    if assignment.paused_at is None:
        return
    lost = now() - assignment.paused_at
    for attempt in under_way(db, assignment):
        attempt.ends_at = attempt.ends_at and attempt.ends_at + lost
        attempt.at_since = attempt.at_since and attempt.at_since + lost
        attempt.idle_seconds += lost.total_seconds()
    if assignment.due_at and assignment.due_at > assignment.paused_at:
        assignment.due_at += lost
    assignment.paused_at = None
    db.commit()


def clock(assignment: Assignment | None) -> datetime:
    """The time as far as this assignment is concerned: it stands still during a pause."""
    return (assignment.paused_at if assignment else None) or now()


def is_over(attempt: Round) -> bool:
    return attempt.submitted_at is not None or (
        attempt.ends_at is not None and attempt.ends_at <= clock(attempt.assignment)
    )


def deadline(assignment: Assignment, started_at: datetime, allowance: Allowance | None) -> datetime | None:
    limit = started_at + timedelta(minutes=assignment.minutes) if assignment.minutes else None
    soonest = min(filter(None, (limit, assignment.due_at)), default=None)
    return soonest and soonest + timedelta(minutes=allowance.minutes if allowance else 0)


def allowances(db: Session, assignment: Assignment) -> dict[int, Allowance]:
    found = db.scalars(select(Allowance).where(Allowance.assignment_id == assignment.id))
    return {allowance.person_id: allowance for allowance in found}


def given_to(db: Session, classroom_id: int | None) -> list[Assignment]:
    return list(db.scalars(select(Assignment).where(Assignment.classroom_id == classroom_id).order_by(Assignment.id)))


def attempts_at(db: Session, assignment: Assignment) -> list[Round]:
    return list(db.scalars(select(Round).where(Round.assignment_id == assignment.id).order_by(Round.number)))


def under_way(db: Session, assignment: Assignment) -> list[Round]:
    return [attempt for attempt in attempts_at(db, assignment) if not is_over(attempt)]


def exposure(db: Session, drill_set: DrillSet, but: Assignment | None = None) -> str | None:
    """Why trainees may know this set's answers, as a marked message. Copies share questions, so they count."""
    twin = aliased(Entry)
    its_items = select(Entry.item_id).where(Entry.set_id == drill_set.id)
    sharing = select(twin.set_id).where(twin.item_id.in_(its_items))
    if db.scalar(select(exists().where(DrillSet.id.in_(sharing), DrillSet.link.is_not(None)))):
        return N_("These questions are open to anyone by link, answers included.")
    with_feedback = or_(~Assignment.exam, Assignment.released)
    assigned = exists().where(Assignment.set_id.in_(sharing), with_feedback, Assignment.id != (but.id if but else 0))
    drilled = exists().where(Slot.item_id.in_(its_items), Slot.round_id == Round.id, ~Round.exam)
    if db.scalar(select(or_(assigned, drilled))):
        return N_("These questions have been used for practice, or released, so trainees may have seen the answers.")
    return None


def _agree(assignment: Assignment, terms: Terms) -> None:
    check_terms(terms, new=False)
    for name, value in (vars(terms) | {"title": checked_title(terms.title)}).items():
        setattr(assignment, name, value)


@contextmanager
def _moving_deadlines(db: Session, assignment: Assignment) -> Iterator[None]:
    """Attempts under way follow a change of terms, and keep what a pause or reopening gave them."""
    attempts = under_way(db, assignment)

    def deadlines() -> list[datetime | None]:
        extra = allowances(db, assignment)
        return [
            deadline(
                assignment, attempt.started_at + timedelta(seconds=attempt.idle_seconds), extra.get(attempt.person_id)
            )
            for attempt in attempts
        ]

    before = deadlines()
    yield
    for attempt, old, new in zip(attempts, before, deadlines(), strict=True):
        if new != old:
            attempt.ends_at = attempt.ends_at + (new - old) if attempt.ends_at and old and new else new
    db.commit()
