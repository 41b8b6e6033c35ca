"""An answer that names the winning seats, high and low."""

from ...i18n import Translator
from ..situation import Situation
from ..words.names import seat_names
from .kind import AnswerKind, Entries
from .payout import PotWinners, read_winners, winner_entries


class Winners(AnswerKind[PotWinners, Situation]):
    id = "winners"
    answer_type = PotWinners
    brief = False

    def read(self, entries: Entries, situation: Situation) -> PotWinners:
        return read_winners(entries, situation, 0)

    def entries(self, answer: PotWinners, situation: Situation) -> Entries:
        return winner_entries(answer, 0)

    def describe(self, answer: PotWinners, situation: Situation, _: Translator) -> str:
        high, low = seat_names(answer.high, _), seat_names(answer.low, _)
        if len(situation.hand.table.game.sides) == 1:
            return high if answer.high else low
        return (
            _("high to %(high)s, low to %(low)s", high=high, low=low)
            if answer.low
            else _("high to %(high)s, no low", high=high)
        )

    def tags(self, answer: PotWinners, situation: Situation, _: Translator) -> dict[int, str]:
        names = ((_("High"), answer.high), (_("Low"), answer.low))
        seats = {*answer.high, *answer.low}
        if len(situation.hand.table.game.sides) == 1:
            return dict.fromkeys(seats, _("Wins"))
        return {seat: " · ".join(name for name, winners in names if seat in winners) for seat in seats}
