"""Erasing the deleted classes that can no longer be restored, a little at a time.

Each step finds its work in what is left, so erasing can stop after any of them and be taken up by any process.
"""

import time

from sqlalchemy import delete, or_, select
from sqlalchemy.orm import Session

from ..assignments import terms
from ..classes import enrolments
from ..runs.finding import in_batches
from ..storage import items, receipts
from ..storage.tables import Classroom, Deal, Enrolment, LiveQuestion, LiveRound, Run, Slot, now
from ..storage.transactions import transaction
from . import activities, class_ending, library
from .timetable import course_of

# About how many questions one step erases.
STEP_SIZE = 500
# Between steps, so that whoever is waiting for the lock gets it.
REST_SECONDS = 0.02


def next_due(db: Session) -> Classroom | None:
    past = or_(Classroom.restorable_until.is_(None), Classroom.restorable_until <= now())
    return db.scalar(select(Classroom).where(Classroom.deleted_at.is_not(None), past).order_by(Classroom.id).limit(1))


def erase_all_due(db: Session) -> None:
    """Erase every class that is due, in a transaction for each step."""
    while True:
        with transaction(db):
            if (classroom := next_due(db)) is None:
                return
            erase_some(db, classroom)
        time.sleep(REST_SECONDS)


def erase_some(db: Session, classroom: Classroom) -> None:
    """Take the next step: trainees first, then the plan, the assignments, the live rounds and the class itself."""
    class_ending.give_up(classroom)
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
