"""An answer that is a call and the totals to which a seat may raise."""

from typing import Any

from ...engine.games import STUD
from ...errors import Refusal
from ...formats.amounts import plain_number
from ...i18n import N_, Translator
from ..situation import Answer, Situation
from ..words.names import amount
from .chips import read_chips
from .kind import AnswerKind, Entries, only


class Wager(AnswerKind):
    id = "wager"

    def controls(self, situation: Situation, _: Translator) -> dict[str, Any]:
        # Wherever two sizes could be, so that the second box does not say that they are.
        return {"sizes": 2 if situation.hand.table.game is STUD and situation.hand.street == 4 else 1}

    def read(self, entries: Entries, situation: Situation) -> Answer:
        stakes = situation.hand.table.stakes
        if not only(entries, "call"):
            raise Refusal(N_("Give the amount to call; 0 if there is none."))
        totals = sorted({read_chips(text, stakes) for text in entries.get("raise", ())[:2]} - {0})
        if bool(totals) == bool(only(entries, "no-raise")):
            raise Refusal(N_("Give the total that the seat may wager to, or choose “No raise”."))
        return {"call": read_chips(only(entries, "call"), stakes), "raise_to": totals}

    def entries(self, answer: Answer, situation: Situation) -> Entries:
        worth = situation.hand.table.stakes.worth
        totals = [str(worth(total)) for total in answer["raise_to"]]
        return {"call": [str(worth(answer["call"]))], "raise": totals, "no-raise": [] if totals else ["yes"]}

    def describe(self, answer: Answer, situation: Situation, _: Translator) -> str:
        call = amount(situation.hand, answer["call"], _)
        if not answer["raise_to"]:
            return _("%(call)s to call, no raise", call=call)
        totals = _.one_of(amount(situation.hand, total, _) for total in answer["raise_to"])
        return _("%(call)s to call, or wager to %(totals)s", call=call, totals=totals)

    def export(self, answer: Answer, situation: Situation) -> Answer:
        worth = situation.hand.table.stakes.worth
        return {
            "call": plain_number(worth(answer["call"])),
            "raise_to": [plain_number(worth(total)) for total in answer["raise_to"]],
        }
