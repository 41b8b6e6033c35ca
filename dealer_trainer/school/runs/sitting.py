"""Sitting an exam or an audition: no feedback, and answers in any order that can be changed until the end."""

from datetime import timedelta

from sqlalchemy import bindparam, or_, select, update
from sqlalchemy.orm import Session, contains_eager
from sqlalchemy.orm.attributes import set_committed_value

from ...drills.question import Question
from ...drills.situation import Answer
from ...errors import Refusal
from ...i18n import N_
from ..storage.tables import Assignment, Enrolment, Person, Run, Slot, StoredAnswer, now
from . import clock, slots
from .modes import mode_of

PAUSED = N_("Your instructor has paused this. The clock is stopped.")

# Built once, and past the ORM, as in `slots`.
_MOVE_ON = update(Run).where(Run.id == bindparam("run_id"))


class ClockStopped(Refusal):
    pass


def check_running(run: Run) -> None:
    if not clock.is_running(run):
        raise ClockStopped(PAUSED if clock.is_paused(run) else N_("That answer came too late to count."))


def keeps_drafts(run: Run) -> bool:
    """Whether a selection is saved, and counts, before it is confirmed. In an audition it is not yet a decision."""
    return run.assignment is not None


def drafts(db: Session, run: Run) -> dict[int, bool]:
    """Each answered position, with whether its answer is still a draft."""
    return dict(
        db.execute(select(StoredAnswer.position, StoredAnswer.draft).where(StoredAnswer.run_id == run.id)).all()
    )


def open_position(db: Session, run: Run, slot: Slot) -> int:
    """The position that may be shown to someone who asks for this slot; past the end if its hand is the last, and done.

    A hand's decisions are taken in order and once, because each table shows the answers before it.
    """
    if not slot.item.whole:
        return slot.position
    answered = drafts(db, run)
    return next((position for position in slot.span if answered.get(position, True)), slot.span[-1] + 1)


def open_at_or_before(db: Session, run: Run, position: int) -> int | None:
    """The nearest position that going back can open, passing over finished hands."""
    while slot := slots.slot_at(db, run, position):
        if (open_at := open_position(db, run, slot)) in slot.span:
            return open_at
        position = slot.span[0] - 1
    return None


def is_on_screen(run: Run, slot: Slot) -> bool:
    """Whether showing this slot leaves nothing to note."""
    started = slot.shown_at is not None or not slot.item.whole
    return started and run.current_position == slot.position and run.current_since is not None


def turn_to(run: Run, slot: Slot) -> bool:
    """Note the question on screen, to resume there and to time it. Returns whether its hand is still to be played."""
    run.current_position, run.current_since = slot.position, now()
    if unplayed := bool(slot.item.whole) and slot.shown_at is None:
        slots.start_timing(run, slot)
    return unplayed


def save(db: Session, run: Run, slot: Slot, question: Question, given: Answer, *, draft: bool = False) -> None:
    """Store the answer to an open question, or change it. Unless it is a `draft`, move on."""
    check_running(run)
    if draft and not keeps_drafts(run):
        return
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
    if mode_of(run).ends_itself and [*drafts(db, run).values()].count(False) == run.length:
        clock.hand_in(run)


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
