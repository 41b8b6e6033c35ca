"""An answer that is one seat."""

from collections.abc import Sequence

from ...errors import Refusal
from ...i18n import N_, Translator
from ..situation import Answer, Situation
from .kind import AnswerKind, Entries


class SeatAnswer(AnswerKind):
    id = "seat"

    def read(self, entries: Entries, situation: Situation) -> Answer:
        seats = read_seats(entries.get("answer", ()), situation)
        if len(seats) != 1:
            raise Refusal(N_("Choose one seat."))
        return seats[0]

    def describe(self, answer: Answer, situation: Situation, _: Translator) -> str:
        return _("Seat %(seat)s", seat=answer)

    def tags(self, answer: Answer, situation: Situation, _: Translator) -> dict[int, str]:
        return {answer: _("Starts")}


def read_seats(values: Sequence[str], situation: Situation) -> list[int]:
    still_in = {str(player.seat) for player in situation.hand.still_in}
    for value in values:
        if value not in still_in:
            raise Refusal(N_("“%(value)s” is not a seat that is still in the hand."), value=value)
    return sorted({int(value) for value in values})
