"""The end of a class: archiving it, deleting it in a way that can be undone for a while, and then erasing it."""

import time
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, func, or_, select, update
from sqlalchemy.orm import Session, selectinload

from ..assignments import terms, timekeeping
from ..classes import enrolments
from ..live import hosting
from ..runs import clock
from ..runs.finding import in_batches
from ..storage import items, receipts
from ..storage.tables import (
    Classroom,
    CompletionRecord,
    Deal,
    Enrolment,
    LiveQuestion,
    LiveRound,
    Person,
    Run,
    Slot,
    TableTest,
    now,
)
from ..storage.transactions import transaction
from . import activities, library
from .timetable import course_of

RESTORABLE_FOR = timedelta(days=30)
# About how many questions one step erases.
STEP_SIZE = 500
# Between steps, so that whoever is waiting for the lock gets it.
REST_SECONDS = 0.02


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
    """Put a class out of everyone's reach, until it is restored or `erase_all_due` gets to it.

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


def next_due(db: Session) -> Classroom | None:
    past = or_(Classroom.restorable_until.is_(None), Classroom.restorable_until <= now())
    return db.scalar(select(Classroom).where(Classroom.deleted_at.is_not(None), past).order_by(Classroom.id).limit(1))


def erase_all_due(db: Session) -> None:
    """Erase every deleted class that can no longer be restored, in a transaction for each step.

    Each step finds its work in what is left, so erasing can stop after any of them and be taken up by any process.
    """
    while True:
        with transaction(db):
            if (classroom := next_due(db)) is None:
                return
            erase_some(db, classroom)
        time.sleep(REST_SECONDS)


def erase_some(db: Session, classroom: Classroom) -> None:
    """Take the next step: trainees first, then the plan, the assignments, the live rounds and the class itself."""
    give_up(classroom)
    if trainee := db.scalar(select(Enrolment).where(Enrolment.classroom_id == classroom.id).limit(1)):
        some_deals = select(Deal.id).where(Deal.enrolment_id == trainee.id).limit(STEP_SIZE)
        if not (_erase_some_runs(db, trainee) or items.discard_deals(db, Deal.id.in_(some_deals))):
            enrolments.erase(db, trainee)
    elif course := course_of(db, classroom):
        if activity := next((one for day in course.days for one in day.activities), None):
            activities.drop(db, activity)
        else:
            library.delete(db, course)
    elif assignments := terms.given_to(db, classroom):
        terms.withdraw(db, assignments[0])
        activities.discard_unused_sets(db)
    elif live_id := db.scalar(select(LiveRound.id).where(LiveRound.classroom_id == classroom.id).limit(1)):
        asked = db.scalars(select(LiveQuestion.item_id).where(LiveQuestion.live_id == live_id)).all()
        db.execute(delete(LiveRound).where(LiveRound.id == live_id))
        items.discard_unused(db, asked)
    else:
        receipts.forget_notices(db)
        db.delete(classroom)


def _erase_some_runs(db: Session, trainee: Enrolment) -> bool:
    """Erase a step's worth of the runs that go with a trainee. Returns whether there were any."""
    theirs = Run.person_id == trainee.person_id if trainee.is_whole_account else Run.enrolment_id == trainee.id
    run_ids = next(in_batches(db, select(Run).where(theirs).limit(STEP_SIZE), STEP_SIZE))
    used = db.scalars(select(Slot.item_id).where(Slot.run_id.in_(run_ids))).all()
    db.execute(delete(Run).where(Run.id.in_(run_ids)))
    items.discard_unused(db, used)
    return bool(run_ids)
