"""An attempt's marks, and an instructor's changes to them. The originals are always kept."""

from datetime import timedelta

from sqlalchemy import ColumnElement, Update, and_, bindparam, func, select, update
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..assignments.terms import attempts_at, clock, is_over
from ..storage.tables import Amendment, Assignment, Entry, Person, Round, Slot, StoredAnswer
from ..storage.texts import checked_note

SLOT_OF_ANSWER = and_(StoredAnswer.round_id == Slot.round_id, StoredAnswer.position == Slot.position)
MARK = func.coalesce(Slot.override, StoredAnswer.correct)


def percent(attempt: Round) -> int:
    """Rounded down, so that a score shown at the pass mark has reached it."""
    return 100 * attempt.marks // attempt.out_of if attempt.out_of else 0


def _recounting(which: ColumnElement[bool]) -> Update:
    """Each step is one mark, unless it is voided."""
    counted = select(func.count()).select_from(Slot).where(Slot.round_id == Round.id, ~Slot.voided)
    own = StoredAnswer.round_id == Round.id
    return (
        update(Round)
        .where(which)
        .values(
            marks=counted.outerjoin(StoredAnswer, SLOT_OF_ANSWER).where(MARK).scalar_subquery(),
            out_of=counted.scalar_subquery(),
            answered=select(func.count()).where(own).scalar_subquery(),
            milliseconds=select(func.coalesce(func.sum(StoredAnswer.milliseconds), 0)).where(own).scalar_subquery(),
        )
    )


# Built once: it runs for every answer, and takes far longer to build than to run.
_RECOUNT = _recounting(Round.id == bindparam("round_id"))


def recount(db: Session, round_id: int) -> None:
    db.flush()
    db.connection().execute(_RECOUNT, {"round_id": round_id})


def set_voided(db: Session, assignment: Assignment, entry: Entry, voided: bool) -> None:
    """A voided question counts for nobody. Its answers stay, so it can be counted again."""
    assignment.voided_entries = sorted({*assignment.voided_entries} - {entry.id} | ({entry.id} if voided else set()))
    attempts = select(Round.id).where(Round.assignment_id == assignment.id)
    db.execute(update(Slot).where(Slot.entry_id == entry.id, Slot.round_id.in_(attempts)).values(voided=voided))
    db.connection().execute(_recounting(Round.assignment_id == assignment.id))
    db.commit()


def override(db: Session, slot: Slot, correct: bool, note: str, instructor: Person) -> None:
    stored = db.get(StoredAnswer, (slot.round_id, slot.position))
    original = bool(stored and stored.correct)
    before = {"correct": original if slot.override is None else slot.override, "now": correct}
    db.add(
        Amendment(
            round_id=slot.round_id,
            position=slot.position,
            instructor=instructor.name,
            note=checked_note(note),
            before=before,
        )
    )
    slot.override = None if correct == original else correct
    recount(db, slot.round_id)
    db.commit()


def reopen(db: Session, attempt: Round, minutes: int, instructor: Person) -> None:
    """Its answers and score as they stood are kept in an amendment."""
    assignment = attempt.assignment
    if assignment is None or not all(
        is_over(other) for other in attempts_at(db, assignment) if other.person_id == attempt.person_id
    ):
        raise Refusal(N_("This trainee still has an attempt under way."))
    answers = db.scalars(select(StoredAnswer).where(StoredAnswer.round_id == attempt.id))
    before = {
        "marks": attempt.marks,
        "out_of": attempt.out_of,
        "answers": [{"position": one.position, "given": one.given, "correct": one.correct} for one in answers],
    }
    db.add(Amendment(round_id=attempt.id, instructor=instructor.name, note="", before=before))
    ended = min(filter(None, (attempt.submitted_at, attempt.ends_at)))
    attempt.idle_seconds += (clock(assignment) - ended).total_seconds()
    attempt.submitted_at, attempt.at_since = None, None
    attempt.ends_at = clock(assignment) + timedelta(minutes=minutes)
    db.commit()


def amendments(db: Session, attempt: Round) -> list[Amendment]:
    return list(db.scalars(select(Amendment).where(Amendment.round_id == attempt.id).order_by(Amendment.id)))


def marked_slots(db: Session, attempt: Round) -> list[tuple[Slot, StoredAnswer | None]]:
    query = select(Slot, StoredAnswer).outerjoin(StoredAnswer, SLOT_OF_ANSWER).where(Slot.round_id == attempt.id)
    return [(slot, stored) for slot, stored in db.execute(query.order_by(Slot.position))]
