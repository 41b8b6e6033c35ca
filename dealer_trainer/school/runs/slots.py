"""A run's slots: finding one, timing it, and grading an answer into it."""

from datetime import timedelta

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.orm import Session, contains_eager

from ...drills.question import Grade, Question
from ...drills.situation import Answer
from ...formats.rulebooks import book_key
from ..storage.tables import Run, Slot, StoredAnswer, now

# A question left open overnight should not swamp a run's time.
LONGEST_ANSWER = timedelta(minutes=10)
# A helped answer is neither right nor a sign of any trap.
HELPED = Grade(False, ())

# Built once, because every answer runs them. Written through the ORM, an answer would cost a third more.
_SLOT = (
    select(Slot)
    .join(Slot.item)
    .outerjoin(Slot.answer)
    .where(Slot.run_id == bindparam("run_id"), Slot.position == bindparam("position"))
    .options(contains_eager(Slot.item), contains_eager(Slot.answer))
)
_ADD_ANSWER = insert(StoredAnswer)
_CHANGE_ANSWER = update(StoredAnswer).where(
    StoredAnswer.run_id == bindparam("of_run"), StoredAnswer.position == bindparam("at_position")
)


def slot_at(db: Session, run: Run, position: int) -> Slot | None:
    return db.scalar(_SLOT, {"run_id": run.id, "position": position})


def store_answer(
    db: Session, run: Run, slot: Slot, question: Question, given: Answer, taken: timedelta, draft: bool = False
) -> bool:
    """Grade an answer into a slot, in place of any other, and add to the time spent on it. Returns the verdict."""
    earlier = slot.answer
    verdict = HELPED if slot.help else question.grade(given)
    milliseconds = max(min(taken, LONGEST_ANSWER), timedelta()) // timedelta(milliseconds=1)
    row: dict[str, object] = {"draft": draft, "milliseconds": milliseconds + (earlier.milliseconds if earlier else 0)}
    if earlier is None or earlier.given != given:
        row |= {"given": question.skill.kind.to_json(given), "answered_at": now()}
        row |= {"correct": verdict.right, "traps_matched": list(verdict.matched)}
        # An override was of the answer that the instructor saw.
        if slot.override is not None:
            slot.override = None
    if earlier:
        db.connection().execute(_CHANGE_ANSWER, row | {"of_run": run.id, "at_position": slot.position})
        db.expire(earlier)
    else:
        db.connection().execute(_ADD_ANSWER, row | _about_question(run, slot, question))
        db.expire(slot, ["answer"])
    return verdict.right


def _about_question(run: Run, slot: Slot, question: Question) -> dict[str, object]:
    return {
        "round_id": run.id,
        "position": slot.position,
        "person_id": run.person_id,
        "item_id": slot.item_id,
        "step": slot.step,
        "skill": question.skill.id,
        "game": question.room.game.id,
        "rulebook": book_key(question.room.rules),
        "level": question.level,
        "traps_contained": list(question.traps),
        "topic": question.topic if question.skill.is_written else None,
        "players_in": question.players_in,
        "pots": question.pot_count,
    }
