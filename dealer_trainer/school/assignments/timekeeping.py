"""An instructor's hand on the clock: opening and closing, pausing, extending and collecting."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..runs import clock
from ..storage.tables import Allowance, Assignment, Enrolment, Run, now
from .attempts import attempts_at


@dataclass(eq=False)
class WouldEndAttempts(Exception):
    """A change would end more attempts than the instructor has agreed to."""

    count: int


@contextmanager
def moving_deadlines(db: Session, assignment: Assignment, may_end: int = 0) -> Iterator[list[Run]]:
    """Guard a change to what deadlines are worked out from. Yields the attempts under way.

    Those already over keep the deadline that they had, so that no change revives one or alters its time.
    """
    running = []
    for attempt in attempts_at(db, assignment):
        if clock.is_over(attempt):
            attempt.ends_at = clock.deadline(attempt) or attempt.submitted_at
        else:
            running.append(attempt)
    yield running
    ended = [attempt for attempt in running if clock.is_over(attempt)]
    _check_agreed(ended, may_end)
    for attempt in ended:
        attempt.ends_at = clock.time_for(assignment)


def extend(db: Session, assignment: Assignment, minutes: int) -> None:
    """Give more time to everyone who has not finished, those yet to start included."""
    if not assignment.minutes and not assignment.due_at:
        raise Refusal(N_("This assignment has no time limit or due date to extend."))
    more = timedelta(minutes=minutes)
    with moving_deadlines(db, assignment) as running:
        assignment.minutes = assignment.minutes and assignment.minutes + minutes
        assignment.due_at = assignment.due_at and assignment.due_at + more
        for attempt in running:
            attempt.ends_at = attempt.ends_at and attempt.ends_at + more


def open_exam(assignment: Assignment) -> None:
    """Let the class start an exam, whatever its hour."""
    _check_is_exam(assignment)
    if assignment.is_ahead and assignment.late_from:
        # One that is opened after its day is not overdue at once.
        assignment.late_from = max(assignment.late_from, assignment.classroom.today + timedelta(days=1))
    assignment.admission = "open"


def close_exam(db: Session, assignment: Assignment) -> None:
    """Let nobody else start an exam. Those who are sitting it go on; if nobody has, it has not been held."""
    _check_is_exam(assignment)
    if not assignment.is_open:
        return
    if attempts_at(db, assignment):
        assignment.admission = "closed"
        assignment.closed_at = now()
    else:
        put_off(assignment)


def put_off(assignment: Assignment) -> None:
    """Have an exam wait: for its hour, if that is still to come, or else for the instructor."""
    if assignment.opens_at and assignment.opens_at > now():
        assignment.admission = None
    else:
        assignment.admission = "waiting"
        assignment.opens_at = None


def _check_is_exam(assignment: Assignment) -> None:
    if not assignment.exam:
        raise Refusal(N_("Only an exam can be opened and closed."))


def pause(assignment: Assignment) -> None:
    if not assignment.exam:
        raise Refusal(N_("Only an exam can be paused."))
    assignment.paused_at = assignment.paused_at or now()


def resume(db: Session, assignment: Assignment) -> None:
    """End a pause, and give everyone back the time that it took."""
    if (paused_at := assignment.paused_at) is None:
        return
    most_extra = db.scalar(select(func.max(Allowance.minutes)).where(Allowance.assignment_id == assignment.id)) or 0
    # One with a moment left may run out here, which is no change of the instructor's.
    with moving_deadlines(db, assignment, may_end=sys.maxsize) as running:
        lost = now() - paused_at
        for attempt in running:
            clock.give_back(attempt, lost)
        if assignment.due_at and assignment.due_at + timedelta(minutes=most_extra) > paused_at:
            assignment.due_at += lost
        assignment.paused_at = None


def collect(db: Session, assignment: Assignment, trainee: Enrolment | None, may_end: int) -> int:
    """Hand in one trainee's attempt for them, or everyone's. Returns how many were under way."""
    running = [attempt for attempt in attempts_at(db, assignment, trainee) if not clock.is_over(attempt)]
    count = _check_agreed(running, may_end)
    for attempt in running:
        clock.hand_in(attempt)
    return count


def _check_agreed(ending: Sequence[Run], may_end: int) -> int:
    count = sum(bool(attempt.enrolment and not attempt.enrolment.removed_at) for attempt in ending)
    if count > may_end:
        raise WouldEndAttempts(count)
    return count
