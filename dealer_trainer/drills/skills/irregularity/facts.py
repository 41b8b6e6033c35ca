"""What has gone wrong at the table, and the right ruling on it."""

from dataclasses import dataclass
from typing import Literal

from ....cardroom.books import book_of
from ....engine import Cards, betting
from ...answers.choice import DealerAction
from ...cues import LET_THROUGH
from ...toolkit import ChoiceFacts, Situation
from .incidents import INCIDENTS

WAGER = "wager"
# A moment at which nothing was wrong. It is asked only of a dealer who stopped the game there.
NOTHING = "nothing"
CAPPED = "capped"
MISDEAL = "misdeal"


Fault = Literal["turn", "size"]


# A call that stops a wager, with the seat whose "turn" it is or the "size" it must be; or any other ruling's id.
# At spread limit a size is the least or the most, as it lies above or below the wager.
Ruling = str | DealerAction


@dataclass(frozen=True, kw_only=True)
class MistakeFacts(ChoiceFacts):
    # The id of an incident, `WAGER` for a wager to be checked, or `NOTHING`.
    incident: str
    seat: int
    # The total of that wager.
    amount: int = 0
    # In the box, a misdeal's two hole cards. The hand itself is the deal that follows, and must not be seen early.
    misdealt: Cards = ()


def _ruling_on_wager(situation: Situation[MistakeFacts]) -> Ruling | None:
    hand, facts = situation.hand, situation.facts
    if facts.seat != hand.to_act:
        return DealerAction("turn", hand.to_act or 0)
    if betting.wager_bar(hand, hand.player(facts.seat)) == "capped":
        return CAPPED
    totals = betting.wager_totals(hand, hand.player(facts.seat))
    if not totals or facts.amount in totals:
        return LET_THROUGH if totals else None
    is_over_the_spread = hand.table.is_spread and facts.amount > totals[-1]
    return DealerAction("size", totals[-1] if is_over_the_spread else totals[0])


def right_ruling(situation: Situation[MistakeFacts]) -> Ruling | None:
    if situation.facts.incident == NOTHING:
        return LET_THROUGH
    if situation.facts.incident == WAGER:
        return _ruling_on_wager(situation)
    return INCIDENTS[situation.facts.incident].rulings.get(situation.hand.table.rules.id)


def also_allowed(situation: Situation[MistakeFacts]) -> tuple[str, ...]:
    ruling = book_of(situation.hand.table.rules).also_right.get(situation.facts.incident)
    return (ruling,) if ruling else ()
