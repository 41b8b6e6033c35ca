"""Sitting an exam: no feedback, and answers in any order that can be changed until the end."""

from datetime import timedelta

from sqlalchemy import bindparam, or_, select, update
from sqlalchemy.orm import Session, contains_eager, selectinload
from sqlalchemy.orm.attributes import set_committed_value

from ...drills.question import Question
from ...drills.situation import Answer
from ...errors import Refusal
from ...i18n import N_
from ..storage.tables import Assignment, Enrolment, Person, Run, Slot, StoredAnswer, now
from . import box, clock, slots

PAUSED = N_("Your instructor has paused this. The clock is stopped.")

# Built once, and past the ORM, as in `slots`.
_MOVE_ON = update(Run).where(Run.id == bindparam("run_id"))


class ClockStopped(Refusal):
    pass


def check_running(run: Run) -> None:
    if not clock.is_running(run):
        raise ClockStopped(PAUSED if clock.is_paused(run) else N_("That answer came too late to count."))


def answered(db: Session, run: Run) -> set[int]:
    """The positions that have an answer, confirmed or not."""
    own = (StoredAnswer.run_id == run.id, StoredAnswer.position <= run.length)
    return set(db.scalars(select(StoredAnswer.position).where(*own)))


def items_done(db: Session, run: Run) -> list[tuple[Slot, bool]]:
    """The first slot of each question and whole hand, with whether it is answered or dealt to its end."""
    own = (Slot.run_id == run.id, Slot.step == 0, Slot.position <= run.length)
    firsts = db.scalars(select(Slot).where(*own).order_by(Slot.position).options(selectinload(Slot.item)))
    given, hands = answered(db, run), {hand.position: hand.finished for hand in box.hands_in(db, run)}
    return [(slot, hands.get(slot.position, given >= {*slot.span})) for slot in firsts]


def is_closed(db: Session, run: Run, slot: Slot) -> bool:
    """Whether a slot is in a whole hand that has been dealt to its end, and so cannot be opened again."""
    first = slots.slot_at(db, run, slot.span[0]) if slot.item.whole else None
    return first is not None and box.hand_at(db, run, first).finished


def open_at_or_before(db: Session, run: Run, position: int) -> int | None:
    """The nearest position that going back can open, passing over finished hands."""
    while slot := slots.slot_at(db, run, position):
        if not is_closed(db, run, slot):
            return slot.span[0]
        position = slot.span[0] - 1
    return None


def is_on_screen(run: Run, slot: Slot) -> bool:
    """Whether this slot is already noted as the one on screen, and is being timed."""
    return run.current_position == slot.position and run.current_since is not None


def turn_to(run: Run, slot: Slot) -> None:
    """Note the question on screen, to resume there and to time it."""
    run.current_position = slot.position
    run.current_since = now()


def save(db: Session, run: Run, slot: Slot, question: Question, given: Answer, *, draft: bool = False) -> None:
    """Store the answer to an open question, or change it. Unless it is a `draft`, move on."""
    check_running(run)
    is_current = run.current_position == slot.position
    on_screen = now() - run.current_since if is_current and run.current_since else timedelta()
    slots.store_answer(db, run, slot, question, given, on_screen, draft)
    # A draft that arrives late says nothing of where the trainee is now.
    if draft and not is_current:
        return
    onward = slot.position if draft else min(slot.position + 1, run.length)
    since = now()
    db.connection().execute(_MOVE_ON, {"run_id": run.id, "at": onward, "at_since": since})
    set_committed_value(run, "current_position", onward)
    set_committed_value(run, "current_since", since)


def why_desk_is_closed(db: Session, person: Person | None) -> str | None:
    """Why the ruling desk, which could answer an exam, is closed to someone, as a marked message."""
    if person and person.role == "instructor":
        return None
    own_id = person.id if person else None
    query = select(Run).join(Run.assignment).join(Run.enrolment).options(contains_eager(Run.assignment))
    query = query.where(Assignment.exam, Run.submitted_at.is_(None), Enrolment.removed_at.is_(None))
    may_close = or_(Assignment.closes_desk.is_(True), Assignment.minutes.is_not(None), Run.person_id == own_id)
    sitting = [attempt for attempt in db.scalars(query.where(may_close)) if not clock.is_over(attempt)]
    if any(attempt.person_id == own_id for attempt in sitting):
        return N_("The ruling desk is closed while you have an exam under way.")
    if any(attempt.assignment and attempt.assignment.keeps_desk_closed for attempt in sitting):
        return N_("The ruling desk is closed while an exam is being sat. It opens again when that is over.")
    return None
