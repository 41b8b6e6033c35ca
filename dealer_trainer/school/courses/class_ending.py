"""The end of a class: archiving it, or deleting it in a way that can be undone for a while."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session, selectinload

from ..assignments import terms, timekeeping
from ..classes import enrolments
from ..live import hosting
from ..runs import clock
from ..storage.tables import Classroom, CompletionRecord, Enrolment, Person, Run, TableTest, now

RESTORABLE_FOR = timedelta(days=30)


@dataclass(frozen=True)
class ClassContents:
    """What erasing a class would erase."""

    trainees: int
    attempts: int
    table_tests: int
    records: int


def set_archived(db: Session, classroom: Classroom, archived: bool) -> None:
    """Put a class away, or bring it back. While it is away nobody joins it or starts its work; its results stay."""
    if classroom.archived_at and not archived:
        _welcome_back(db, classroom, classroom.archived_at)
    classroom.archived_at = (classroom.archived_at or now()) if archived else None
    if archived:
        hosting.end_open_rounds(db, classroom)


def holdings(db: Session, classroom: Classroom) -> ClassContents:
    places = select(func.count()).select_from(Enrolment).where(Enrolment.classroom_id == classroom.id)
    attempts = places.join(Run).where(Run.assignment_id.is_not(None))
    counts = (places, attempts, places.join(TableTest), places.join(CompletionRecord))
    return ClassContents(*(db.execute(count).scalar_one() for count in counts))


def delete_class(db: Session, classroom: Classroom) -> None:
    """Put a class out of everyone's reach, until it is restored or `class_erasing` gets to it.

    Its trainees are removed, and exams under way are paused. Both carry the moment of deletion, to be undone by it.
    """
    moment = now()
    classroom.deleted_at = moment
    classroom.restorable_until = moment + RESTORABLE_FOR
    unfinished = select(Run).join(Enrolment).where(Enrolment.classroom_id == classroom.id, Run.submitted_at.is_(None))
    for run in db.scalars(unfinished).all():
        if run.assignment and run.assignment.exam and not clock.is_over(run):
            run.assignment.paused_at = run.assignment.paused_at or moment
    current = (Enrolment.classroom_id == classroom.id, Enrolment.removed_at.is_(None))
    with_slips = select(Enrolment).where(*current, Enrolment.slip.is_not(None))
    waiting = db.scalars(with_slips.options(selectinload(Enrolment.person).selectinload(Person.enrolments))).all()
    db.execute(update(Enrolment).where(*current).values(removed_at=moment))
    for trainee in waiting:
        enrolments.take_slip_along(trainee)


def restore_class(db: Session, classroom: Classroom) -> None:
    """Bring a deleted class back as it was. Exams that were under way get back the time that they had left."""
    if classroom.deleted_at is None:
        return
    theirs = (Enrolment.classroom_id == classroom.id, Enrolment.removed_at == classroom.deleted_at)
    db.execute(update(Enrolment).where(*theirs).values(removed_at=None))
    for assignment in terms.given_to(db, classroom):
        if assignment.paused_at == classroom.deleted_at:
            timekeeping.resume(db, assignment)
    _welcome_back(db, classroom, classroom.deleted_at)
    classroom.deleted_at = None
    classroom.restorable_until = None


def give_up(classroom: Classroom) -> None:
    """End the time in which a deleted class can be restored."""
    classroom.restorable_until = None


def _welcome_back(db: Session, classroom: Classroom, away_since: datetime) -> None:
    for trainee in enrolments.trainees(db, classroom):
        trainee.come_back(away_since)
