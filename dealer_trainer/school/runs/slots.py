"""A run's slots: finding one, timing it, and grading an answer into it."""

from datetime import timedelta

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.orm import Session, contains_eager

from ...drills.hand_skill import Stage
from ...drills.hands.decisions import stage_of
from ...drills.hands.playback import EXAM_PACE, pauses
from ...drills.question import Grade, Question
from ...drills.situation import Answer
from ...engine import Rulebook
from ..storage.tables import Run, Slot, StoredAnswer, now
from . import clock
from .modes import mode_of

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


def book_key(rules: Rulebook) -> str:
    """The name under which answers and progress are kept for a rulebook."""
    return f"{rules.id}+house" if rules.house_rules else rules.id


def pace_of(run: Run) -> str:
    return run.settings.pace if run.settings else EXAM_PACE


def actions_before(slot: Slot) -> int:
    """How much of a whole hand had been played at the step before this one."""
    return slot.item.question(slot.step - 1).actions_played if slot.step else 0


def hand_of(db: Session, run: Run, slot: Slot) -> tuple[int, int]:
    """In a run of whole hands: which one a slot is in, from 1, and how many there are."""
    starts = db.scalars(select(Slot.position).where(Slot.run_id == run.id, Slot.step == 0)).all()
    return sum(start <= slot.position for start in starts), len(starts)


def is_raked(slot: Slot) -> bool:
    """Whether a whole hand has asked for the rake by this slot."""
    return any(stage_of(slot.item.skill_id(step)) is Stage.RAKE for step in range(slot.step + 1))


def has_ending(run: Run, slot: Slot) -> bool:
    """Whether a hand is played out after this slot, which is its last decision."""
    return bool(slot.item.whole) and slot.position == slot.span[-1] and mode_of(run).plays_out(slot.item.hand)


def start_timing(run: Run, slot: Slot) -> None:
    """Note a slot's first showing. In a whole hand, the simulated players' pauses before it cost no time."""
    seconds = pauses(slot.question, actions_before(slot), pace_of(run)) if slot.item.whole else 0
    slot.shown_at = now() + timedelta(seconds=seconds)
    clock.give_back(run, timedelta(seconds=seconds))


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
        "players_in": question.players_in,
        "pots": question.pot_count,
    }
