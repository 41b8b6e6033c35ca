"""An answer that is a call and the totals to which a seat may raise."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine import WagerName
from ...engine.structures import WIDEST_SPREAD
from ...errors import Refusal
from ...formats.amounts import plain_number
from ...formats.text import Raw
from ...i18n import N_, Translator
from ..situation import Situation
from ..words.names import amount
from ..words.wagers import totals_in_words, wager_name
from .chips import as_typed, read_chips
from .kind import AnswerKind, Entries, only

_LABELS = {"bet": N_("Bet"), "complete": N_("Complete to"), "raise": N_("Raise to")}
_LEAST = {"bet": N_("Least bet"), "raise": N_("Min. raise to")}
_MOST = {"bet": N_("Largest bet"), "raise": N_("Max. raise to")}
_SPREAD_RAISE = N_("%(call)s to call, or raise to between %(least)s and %(most)s")
_DESCRIBED = {
    "bet": N_("a bet of %(totals)s"),
    "complete": N_("%(call)s to call, or complete to %(totals)s"),
    "raise": N_("%(call)s to call, or raise to %(totals)s"),
}


@dataclass(frozen=True)
class CallAndRaise:
    call: int
    # Ascending; empty when the seat may not raise. Of a spread it holds the least and the most.
    raise_to: tuple[int, ...]


@dataclass(frozen=True)
class WagerControls:
    # What the wager is called. With a bet still to be made, there is nothing to call.
    name: WagerName
    label: str
    # The label of a second box: for the most of a spread, or else for a double bet.
    most: str = ""
    doubled: str = ""


class Wager(AnswerKind[CallAndRaise, Situation]):
    id = "wager"
    answer_type = CallAndRaise

    def controls(self, situation: Situation, _: Translator) -> WagerControls:
        hand = situation.hand
        name = wager_name(hand)
        if hand.table.is_spread:
            return WagerControls(name, _(_LEAST[name]), most=_(_MOST[name]))
        # Wherever two sizes could be, so that the second box does not say that they are.
        may_double = hand.table.game.double_bet and hand.street == 4
        return WagerControls(name, _(_LABELS[name]), doubled=_("Or, if doubled") if may_double else "")

    def read(self, entries: Entries, situation: Situation) -> CallAndRaise:
        stakes = situation.hand.table.stakes
        if not only(entries, "call"):
            raise Refusal(N_("Give the amount to call; 0 if there is none."))
        typed = [chips for text in entries.get("raise", ())[:2] if (chips := read_chips(text, stakes.chip))]
        totals = sorted({*typed})
        if situation.hand.table.is_spread and len(typed) == 1:
            raise Refusal(N_("Give both the least and the most. They may be the same."))
        if bool(totals) == bool(only(entries, "no-raise")):
            opening = wager_name(situation.hand) == "bet"
            raise Refusal(
                N_("Give the size of the bet.") if opening else N_("Give the new total, or choose “No raise”.")
            )
        return CallAndRaise(read_chips(only(entries, "call"), stakes.chip), tuple(totals))

    def entries(self, answer: CallAndRaise, situation: Situation) -> Entries:
        worth = situation.hand.table.stakes.worth
        totals = [as_typed(worth(total)) for total in answer.raise_to]
        if situation.hand.table.is_spread and totals:
            totals = [totals[0], totals[-1]]
        return {"call": [as_typed(worth(answer.call))], "raise": totals, "no-raise": [] if totals else ["yes"]}

    def describe(self, answer: CallAndRaise, situation: Situation, _: Translator) -> str:
        call = amount(situation.hand, answer.call, _)
        if not answer.raise_to:
            return _("%(call)s to call, no raise", call=call)
        # A call given where there was no bet is part of the answer, and must show.
        name = wager_name(situation.hand)
        name = "raise" if name == "bet" and answer.call else name
        if situation.hand.table.is_spread and name == "raise" and answer.raise_to[1:]:
            least, most = (amount(situation.hand, answer.raise_to[end], _) for end in (0, -1))
            return _(_SPREAD_RAISE, call=call, least=least, most=most)
        return _(_DESCRIBED[name], call=call, totals=totals_in_words(situation.hand, answer.raise_to, _))

    def export(self, answer: CallAndRaise, situation: Situation) -> Raw:
        worth = situation.hand.table.stakes.worth
        totals: Sequence[int] = answer.raise_to
        if situation.hand.table.is_spread and totals:
            # As `replay` gives it. A wrong answer, which may be any two figures, is left as it was typed.
            is_a_spread = totals[-1] - totals[0] < WIDEST_SPREAD
            totals = range(totals[0], totals[-1] + 1) if is_a_spread else totals
        return {"call": plain_number(worth(answer.call)), "raise_to": [plain_number(worth(total)) for total in totals]}
