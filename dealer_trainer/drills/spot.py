"""What was typed of a spot at the desk. The hand behind it is partly made up, and none of that is drawn."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from ..engine import BettingStructure, Hand
from ..formats import quiz
from ..formats.amounts import is_currency_sign, stakes_data, stakes_from
from ..formats.text import Raw
from ..formats.typed import Strict, bad_field, typed
from ..i18n import Translator
from .table.view import SeatView, TableView, with_no_bet, with_total
from .words.stakes import smallest_chip, stakes_line


class Typed(StrEnum):
    """How much of a hand was typed. The values are stored."""

    UPCARDS = "upcards"
    FOLDS = "folds"
    HANDS = "hands"
    # The hands, and with them one total.
    THE_POT = "pot"
    EACH_SEAT = "totals"

    @property
    def has_amounts(self) -> bool:
        return self in (Typed.THE_POT, Typed.EACH_SEAT)

    @property
    def skill_ids(self) -> tuple[str, ...]:
        """The skills that can be ruled on from so much."""
        return {
            Typed.UPCARDS: ("bring-in", "first-to-act", "double-bet"),
            Typed.FOLDS: ("shared-river",),
            Typed.HANDS: ("winner",),
        }.get(self, ("split-pot",))


class _Stored(Strict, frozen=True):
    typed: Typed
    stakes: dict[str, Raw] | None = None
    currency: str = ""
    wording: str = ""
    note: str = ""


@dataclass(frozen=True)
class Spot:
    typed: Typed
    # Those of the room's table for the game, if it lists one.
    stakes: BettingStructure | None = None
    # An instructor's own prompt, and their note, which follows the ruling.
    wording: str = ""
    note: str = ""

    @classmethod
    def from_json(cls, data: Raw) -> Self:
        stored = typed(data, _Stored)
        if stored.currency and not is_currency_sign(stored.currency):
            raise bad_field("currency")
        stakes = stakes_from(stored.stakes).in_currency(stored.currency) if stored.stakes else None
        return cls(stored.typed, stakes).worded(stored.wording, stored.note)

    def to_json(self) -> dict[str, Raw]:
        stakes = {"stakes": stakes_data(self.stakes), "currency": self.stakes.currency} if self.stakes else {}
        given = {"typed": self.typed.value, **stakes, "wording": self.wording, "note": self.note}
        return {name: value for name, value in given.items() if value}

    def worded(self, wording: str, note: str) -> Self:
        """This spot with an instructor's words, tidied. Raises a refusal for any that are too long."""
        return replace(self, wording=quiz.tidied(wording, "prompt"), note=quiz.tidied(note, "explanation"))

    def table(self, view: TableView, hand: Hand, _: Translator) -> TableView:
        """A hand's table with only what was typed: none of the stacks, cards and betting that made the spot a hand."""
        seats = tuple(filter(None, (self._seat(with_no_bet(seat), hand, _) for seat in view.seats)))
        stakes = [stakes_line(self.stakes, _)] if self.stakes else []
        if self.typed.has_amounts and hand.table.stakes.chip != (self.stakes.chip if self.stakes else 1):
            stakes.append(smallest_chip(hand.table.stakes, _))
        pots = view.pots if self.typed.has_amounts else ()
        shows_folds = view.shows_folds or any(seat.folded for seat in seats)
        bare = replace(view, seats=seats, stakes=", ".join(stakes), pots=pots, shows_folds=shows_folds, notes=())
        # The burns follow from the street, and count towards the stub.
        return bare if self.typed is Typed.FOLDS else replace(bare, burns=0, muck=0)

    def _seat(self, seat: SeatView, hand: Hand, _: Translator) -> SeatView | None:
        put_in = hand.player(seat.seat).put_in
        if self.typed is Typed.FOLDS:
            return replace(seat, cards=(None,) * len(seat.cards), standing=seat.standing if seat.folded else "")
        if self.typed is Typed.EACH_SEAT:
            # Who was all-in, and who folded when, is not known.
            return with_total(seat, hand, put_in, False, _) if put_in else None
        is_all_in = seat.all_in and self.typed is Typed.UPCARDS
        return None if seat.folded else replace(seat, all_in=is_all_in, standing=_("All-in") if is_all_in else "")
