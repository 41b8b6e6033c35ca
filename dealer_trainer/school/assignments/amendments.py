"""An instructor's changes to attempts: voiding a question, overriding a mark, reopening. The originals are kept."""

from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..runs import clock, marks
from ..runs.modes import mode_of
from ..storage.tables import Amendment, Assignment, Entry, Person, Run, Slot, VoidedEntry
from ..storage.tables.values import EarlierAnswer, Override, Reopening
from ..storage.texts import LONGEST_NOTE, checked_text
from .attempts import attempts_at


def set_voided(db: Session, assignment: Assignment, entry: Entry, voided: bool) -> None:
    """Make a question count for nobody, or count again. Its answers stay."""
    key = {"assignment_id": assignment.id, "entry_id": entry.id}
    if voided:
        db.merge(VoidedEntry(**key))
    else:
        db.execute(delete(VoidedEntry).filter_by(**key))


def override(db: Session, slot: Slot, right: bool, note: str, instructor: Person) -> None:
    """Put an instructor's mark in place of the grader's, until the trainee changes that answer."""
    graded = bool(slot.answer and slot.answer.correct)
    change = Override(graded if slot.override is None else slot.override, right)
    note = checked_text(note, LONGEST_NOTE, N_("Note"), "note")
    db.add(Amendment(run_id=slot.run_id, position=slot.position, instructor=instructor.name, note=note, change=change))
    slot.override = None if right == graded else right


def can_reopen(attempt: marks.Result) -> bool:
    """Whether an attempt is over, with something that its trainee could still do."""
    answerable = not mode_of(attempt.run).feedback_at_once or attempt.score.answered < attempt.run.length
    return attempt.over and answerable


def reopen(db: Session, attempt: Run, minutes: int, instructor: Person) -> None:
    """Give a finished attempt these minutes from now. Its answers and score as they stood are kept in an amendment."""
    assignment, result = attempt.assignment, marks.result(db, attempt)
    if assignment is None or not all(map(clock.is_over, attempts_at(db, assignment, attempt.enrolment))):
        raise Refusal(N_("This trainee still has an attempt under way."))
    if not can_reopen(result):
        raise Refusal(N_("Every question has an answer."))
    answers = filter(None, (mark.slot.answer for mark in marks.marks_in(db, attempt)))
    earlier = tuple(EarlierAnswer(answer.position, answer.given_json, answer.correct) for answer in answers)
    change = Reopening(result.score.right, result.score.out_of, earlier)
    db.add(Amendment(run_id=attempt.id, instructor=instructor.name, note="", change=change))
    clock.give_back(attempt, clock.time_for(assignment) - clock.stopped_at(attempt))
    attempt.submitted_at, attempt.current_since = None, None
    attempt.ends_at = clock.time_for(assignment) + timedelta(minutes=minutes)


def amendments_to(db: Session, attempt: Run) -> list[Amendment]:
    return list(db.scalars(select(Amendment).where(Amendment.run_id == attempt.id).order_by(Amendment.id)))
