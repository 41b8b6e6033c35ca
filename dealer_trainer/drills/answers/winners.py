"""An answer that names the winning seats, high and low."""

from typing import Any

from ...i18n import Translator
from ..situation import Answer, Situation
from ..words.names import seat_names
from .kind import AnswerKind, Entries
from .payout import pot_controls, read_winners, winner_entries


class Winners(AnswerKind):
    id = "winners"
    brief = False

    def controls(self, situation: Situation, _: Translator) -> dict[str, Any]:
        return pot_controls(situation, _)

    def read(self, entries: Entries, situation: Situation) -> Answer:
        return read_winners(entries, situation, 0)

    def entries(self, answer: Answer, situation: Situation) -> Entries:
        return winner_entries(answer, 0)

    def describe(self, answer: Answer, situation: Situation, _: Translator) -> str:
        high, low = (seat_names(answer[side], _) for side in ("high", "low"))
        if len(situation.hand.table.game.sides) == 1:
            return high if answer["high"] else low
        return (
            _("high to %(high)s, low to %(low)s", high=high, low=low)
            if answer["low"]
            else _("high to %(high)s, no low", high=high)
        )

    def tags(self, answer: Answer, situation: Situation, _: Translator) -> dict[int, str]:
        names = {"high": _("High"), "low": _("Low")}
        seats = {*answer["high"], *answer["low"]}
        return {seat: " · ".join(name for side, name in names.items() if seat in answer[side]) for seat in seats}
