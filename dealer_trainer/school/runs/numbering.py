"""The numbers of a run's questions, as its set gives them. A whole hand is one, however many marks it holds."""

from bisect import bisect_right

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from ..storage.tables import Run, Slot
from . import box

# Built once, because every page of an exam runs it.
_LATER_STEPS = select(Slot.position).where(Slot.run_id == bindparam("run_id"), Slot.step > 0).order_by(Slot.position)


class Numbering:
    """How many questions a run has, and which of them each slot belongs to."""

    def __init__(self, db: Session, run: Run) -> None:
        self._db = db
        self._run = run
        self._later_steps = db.connection().scalars(_LATER_STEPS, {"run_id": run.id}).all()
        self.count = run.length - len(self._later_steps)

    def of(self, position: int) -> int:
        """The number of the question or the hand that a slot belongs to, from 1."""
        if position > self._run.length:
            hands = box.hands_in(self._db, self._run)
            position = next((hand.position for hand in hands if position in hand.slips), position)
        return position - bisect_right(self._later_steps, position)
