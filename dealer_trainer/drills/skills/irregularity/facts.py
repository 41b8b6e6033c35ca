"""What has gone wrong at the table, and the right ruling on it."""

from dataclasses import dataclass
from typing import Literal

from ....cardroom.books import book_of
from ....engine import betting
from ...toolkit import ChoiceFacts, Situation
from .incidents import INCIDENTS

WAGER = "wager"
LET_THROUGH = "let-through"


Fault = Literal["turn", "size"]


@dataclass(frozen=True)
class Stop:
    """The dealer's call that stops a wager made out of turn or of the wrong size."""

    fault: Fault
    # The seat whose turn it is, or the total that the wager must be.
    right: int

    def __str__(self) -> str:
        return f"{self.fault}:{self.right}"


# A call that stops a wager, or the id of any other ruling.
Ruling = str | Stop


@dataclass(frozen=True, kw_only=True)
class MistakeFacts(ChoiceFacts):
    # The id of an incident, or `WAGER` for a wager to be checked.
    incident: str
    seat: int
    # The total of that wager.
    amount: int = 0


def _ruling_on_wager(situation: Situation[MistakeFacts]) -> Ruling | None:
    hand, facts = situation.hand, situation.facts
    if facts.seat != hand.to_act:
        return Stop("turn", hand.to_act or 0)
    totals = betting.wager_totals(hand, hand.player(facts.seat))
    return LET_THROUGH if facts.amount in totals else Stop("size", totals[0]) if totals else None


def right_ruling(situation: Situation[MistakeFacts]) -> Ruling | None:
    if situation.facts.incident == WAGER:
        return _ruling_on_wager(situation)
    return INCIDENTS[situation.facts.incident].rulings.get(situation.hand.table.rules.id)


def also_allowed(situation: Situation[MistakeFacts]) -> tuple[str, ...]:
    ruling = book_of(situation.hand.table.rules).also_right.get(situation.facts.incident)
    return (ruling,) if ruling else ()
