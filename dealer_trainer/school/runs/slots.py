"""A run's slots: finding one, timing it, and grading an answer into it."""

from datetime import timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, joinedload

from ...drills.playback import EXAM_PACE, pauses
from ...drills.question import Question
from ...drills.situation import Answer
from ...engine.rulebooks import Rulebook
from ..storage.tables import Run, Slot, StoredAnswer, now
from . import clock

# A question left open overnight should not swamp a run's time.
LONGEST_ANSWER = timedelta(minutes=10)

# Built once, because every answer runs it.
_SLOT = (
    select(Slot)
    .where(Slot.run_id == bindparam("run_id"), Slot.position == bindparam("position"))
    .options(joinedload(Slot.item, innerjoin=True), joinedload(Slot.answer))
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
    return len(slot.item.question(slot.step - 1).situation.hand.actions) if slot.step else 0


def start_timing(run: Run, slot: Slot) -> None:
    """Note a slot's first showing. In a whole hand, the simulated players' pauses before it cost no time."""
    seconds = pauses(slot.question, actions_before(slot), pace_of(run)) if slot.item.whole else 0
    slot.shown_at = now() + timedelta(seconds=seconds)
    clock.give_back(run, timedelta(seconds=seconds))


def grade(run: Run, slot: Slot, question: Question, given: Answer, taken: timedelta) -> StoredAnswer:
    """Put an answer into a slot, in place of any other, and add to the time spent on it."""
    stored = slot.answer = slot.answer or _blank_answer(run, slot, question)
    if stored.given_json is None or stored.given != given:
        verdict = question.grade(given)
        stored.given_json, stored.answered_at = question.skill.kind.to_json(given), now()
        stored.correct, stored.traps_matched = verdict.right, list(verdict.matched)
        # An override was of the answer that the instructor saw.
        if slot.override is not None:
            slot.override = None
    stored.milliseconds += max(min(taken, LONGEST_ANSWER), timedelta()) // timedelta(milliseconds=1)
    return stored


def _blank_answer(run: Run, slot: Slot, question: Question) -> StoredAnswer:
    table, classroom = question.situation.hand.table, (run.enrolment or run.person).classroom
    target = question.skill.target_seconds(question.situation, classroom.targets if classroom else None)
    return StoredAnswer(
        person_id=run.person_id,
        item_id=slot.item_id,
        step=slot.step,
        skill=question.skill.id,
        game=table.game.id,
        rulebook=book_key(table.rules),
        target_milliseconds=round(1000 * target),
        level=question.level,
        traps_contained=list(question.traps),
        milliseconds=0,
        draft=False,
    )
