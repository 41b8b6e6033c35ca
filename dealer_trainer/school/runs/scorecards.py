"""How a run's whole hands went: rulings right, errors caught, false stops, and the dealer's own time."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from ...drills.hands.conduct import ERRORS, MISSES, Conduct
from ..storage.tables import BoxHand, Run
from . import box
from .marks import Mark


@dataclass(frozen=True)
class HandCard:
    # In the order of the hand, with its slips among them.
    marks: Sequence[Mark]
    first: Mark
    # None for a hand that was not begun, or was dealt before there was a box.
    played: BoxHand | None


@dataclass(frozen=True)
class Scorecard:
    hands: Sequence[HandCard]
    # The marks of the run's other questions.
    outside_hands: Sequence[Mark]

    @property
    def played(self) -> list[BoxHand]:
        """The hands that were dealt in the box, and are not voided."""
        return [hand.played for hand in self.hands if hand.played and hand.first.counts]

    @property
    def errors(self) -> int:
        return len(self._marks_of(*ERRORS))

    @property
    def caught(self) -> int:
        return self.errors - sum(not mark.right for mark in self._marks_of(*MISSES))

    @property
    def false_stops(self) -> int:
        return sum(not mark.right for mark in self._marks_of("false-stop"))

    @property
    def seconds_a_hand(self) -> float | None:
        finished = [hand.milliseconds for hand in self.played if hand.finished]
        return sum(finished) / 1000 / len(finished) if finished else None

    def _marks_of(self, *kinds: Conduct) -> list[Mark]:
        return [mark for hand in self.hands for mark in hand.marks if mark.counts and mark.slot.conduct in kinds]


def scorecard(db: Session, run: Run, marks: Sequence[Mark]) -> Scorecard:
    """Sort a run's marks into its hands. `marks` must be all of them, in order."""
    played = {hand.position: hand for hand in box.hands_in(db, run)}
    hands = []
    for first in (mark for mark in marks if mark.slot.item.whole and not mark.slot.step):
        hand = played.get(first.slot.position)
        own = [marks[position - 1] for position in (*first.slot.span, *(hand.slips if hand else ()))]
        hands.append(HandCard(sorted(own, key=lambda mark: mark.slot.question.actions_played), first, hand))
    others = [mark for mark in marks if not mark.slot.item.whole and mark.slot.position <= run.length]
    return Scorecard(hands, others)
