"""The end of a class: archiving it, or deleting it with all that it holds."""

from dataclasses import dataclass

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from ..assignments import terms
from ..classes import enrolments
from ..live import hosting
from ..storage import items
from ..storage.tables import Classroom, CompletionRecord, Enrolment, LiveQuestion, LiveRound, Run, TableTest, now
from . import activities, library
from .timetable import course_of


@dataclass(frozen=True)
class Holdings:
    """What deleting a class would delete."""

    trainees: int
    attempts: int
    table_tests: int
    records: int


def set_archived(db: Session, classroom: Classroom, archived: bool) -> None:
    """Put a class away, or bring it back. While it is away nobody joins it or starts its work; its results stay."""
    classroom.archived_at = (classroom.archived_at or now()) if archived else None
    if archived:
        hosting.end_open_rounds(db, classroom)


def holdings(db: Session, classroom: Classroom) -> Holdings:
    places = select(func.count()).select_from(Enrolment).where(Enrolment.classroom_id == classroom.id)
    attempts = places.join(Run).where(Run.assignment_id.is_not(None))
    counts = (places, attempts, places.join(TableTest), places.join(CompletionRecord))
    return Holdings(*(db.execute(count).scalar_one() for count in counts))


def delete_class(db: Session, classroom: Classroom) -> None:
    """Delete a class, its trainees' places and results, and the accounts that existed only for it."""
    for trainee in db.scalars(select(Enrolment).where(Enrolment.classroom_id == classroom.id)).all():
        enrolments.erase(db, trainee)
    if course := course_of(db, classroom):
        library.delete(db, course)
    for assignment in terms.given_to(db, classroom):
        terms.withdraw(db, assignment)
    activities.discard_unused_sets(db)
    asked = db.scalars(select(LiveQuestion.item_id).join(LiveRound).where(LiveRound.classroom_id == classroom.id)).all()
    db.execute(delete(Classroom).where(Classroom.id == classroom.id))
    items.discard_unused(db, asked)
