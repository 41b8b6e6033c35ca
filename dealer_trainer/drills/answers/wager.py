"""An answer that is a call and the totals to which a seat may raise."""

from dataclasses import dataclass

from ...errors import Refusal
from ...formats.amounts import plain_number
from ...formats.text import Raw
from ...i18n import N_, Translator
from ..situation import Situation
from ..words.names import amount
from ..words.wagers import WagerName, wager_name
from .chips import as_typed, read_chips
from .kind import AnswerKind, Entries, only

_LABELS = {"bet": N_("Bet"), "complete": N_("Complete to"), "raise": N_("Raise to")}
_DESCRIBED = {
    "bet": N_("a bet of %(totals)s"),
    "complete": N_("%(call)s to call, or complete to %(totals)s"),
    "raise": N_("%(call)s to call, or raise to %(totals)s"),
}


@dataclass(frozen=True)
class CallAndRaise:
    call: int
    # Ascending; empty when the seat may not raise.
    raise_to: tuple[int, ...]


@dataclass(frozen=True)
class WagerControls:
    sizes: int
    # What the wager is called. With a bet still to be made, there is nothing to call.
    name: WagerName
    label: str


class Wager(AnswerKind[CallAndRaise, Situation]):
    id = "wager"
    answer_type = CallAndRaise

    def controls(self, situation: Situation, _: Translator) -> WagerControls:
        # Wherever two sizes could be, so that the second box does not say that they are.
        sizes = 2 if situation.hand.table.game.double_bet and situation.hand.street == 4 else 1
        return WagerControls(sizes, name := wager_name(situation.hand), _(_LABELS[name]))

    def read(self, entries: Entries, situation: Situation) -> CallAndRaise:
        stakes = situation.hand.table.stakes
        if not only(entries, "call"):
            raise Refusal(N_("Give the amount to call; 0 if there is none."))
        totals = sorted({read_chips(text, stakes.chip) for text in entries.get("raise", ())[:2]} - {0})
        if bool(totals) == bool(only(entries, "no-raise")):
            opening = wager_name(situation.hand) == "bet"
            raise Refusal(
                N_("Give the size of the bet.") if opening else N_("Give the new total, or choose “No raise”.")
            )
        return CallAndRaise(read_chips(only(entries, "call"), stakes.chip), tuple(totals))

    def entries(self, answer: CallAndRaise, situation: Situation) -> Entries:
        worth = situation.hand.table.stakes.worth
        totals = [as_typed(worth(total)) for total in answer.raise_to]
        return {"call": [as_typed(worth(answer.call))], "raise": totals, "no-raise": [] if totals else ["yes"]}

    def describe(self, answer: CallAndRaise, situation: Situation, _: Translator) -> str:
        call = amount(situation.hand, answer.call, _)
        if not answer.raise_to:
            return _("%(call)s to call, no raise", call=call)
        totals = _.one_of(amount(situation.hand, total, _) for total in answer.raise_to)
        # A call given where there was no bet is part of the answer, and must show.
        name = wager_name(situation.hand)
        return _(_DESCRIBED["raise" if name == "bet" and answer.call else name], call=call, totals=totals)

    def export(self, answer: CallAndRaise, situation: Situation) -> Raw:
        worth = situation.hand.table.stakes.worth
        return {
            "call": plain_number(worth(answer.call)),
            "raise_to": [plain_number(worth(total)) for total in answer.raise_to],
        }
