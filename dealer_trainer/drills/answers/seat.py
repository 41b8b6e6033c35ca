"""An answer that is one seat."""

from collections.abc import Sequence
from typing import Protocol

from ...engine import Seats
from ...errors import Refusal
from ...i18n import N_, Translator
from .kind import AnswerKind, Entries


class HasSeats(Protocol):
    @property
    def seats_in(self) -> Seats: ...


class SeatAnswer(AnswerKind[int, HasSeats]):
    id = "seat"
    answer_type = int

    def __init__(self, tag: str = N_("Starts")) -> None:
        """`tag` is written beside the seat once it is known."""
        self.tag = tag

    def read(self, entries: Entries, situation: HasSeats) -> int:
        seats = read_seats(entries.get("answer", ()), situation)
        if len(seats) != 1:
            raise Refusal(N_("Choose one seat."))
        return seats[0]

    def describe(self, answer: int, situation: HasSeats, _: Translator) -> str:
        return _("Seat %(seat)s", seat=answer)

    def tags(self, answer: int, situation: HasSeats, _: Translator) -> dict[int, str]:
        return {answer: _(self.tag)}


def read_seats(values: Sequence[str], situation: HasSeats) -> Seats:
    still_in = set(map(str, situation.seats_in))
    for value in values:
        if value not in still_in:
            raise Refusal(N_("“%(value)s” is not a seat that is still in the hand."), value=value)
    return tuple(sorted({int(value) for value in values}))
