"""A table that an instructor typed. It need not be a legal hand, and only what was typed is drawn."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from ...engine import GAMES, MOST_PLAYERS, Card, DealtCards
from ...errors import Refusal
from ...formats.cards import read_cards, write_cards
from ...formats.typed import bad_field
from ...i18n import N_, Translator
from ..table.view import SeatView, TableView
from ..words.names import card_sign, game_name

# One more than a hand should have, since a question may be about just that.
MOST_CARDS = 8


@dataclass(frozen=True)
class TypedSeat:
    seat: int
    # As PHH writes them. `??` is a card face down.
    cards: str
    all_in: bool = False


@dataclass(frozen=True)
class TypedTable:
    seats: tuple[TypedSeat, ...]
    # Empty where the cards alone matter.
    game: str = ""
    common: str = ""

    def checked(self) -> Self:
        """This table with its cards written plainly. Raises a refusal for one that cannot be drawn."""
        numbers = [seat.seat for seat in self.seats]
        in_order = numbers == sorted({*numbers} & {*range(1, MOST_PLAYERS + 1)})
        if not numbers or not in_order or self.game not in ("", *GAMES):
            raise bad_field("table")
        held = [self._cards(seat.cards, MOST_CARDS, f"cards-{seat.seat}") for seat in self.seats]
        common = self._cards(self.common, 1, "common")
        counts: Counter[Card] = Counter(card for cards in (*held, common) for card in cards if card)
        for card, count in counts.items():
            if count > 1:
                message = N_("%(card)s appears twice; the deck has one of each card.")
                holder = [seat.seat for seat, cards in zip(self.seats, held, strict=True) if card in cards][-1]
                raise Refusal(message, card=card_sign(card)).about(f"cards-{holder}")
        seats = (replace(seat, cards=write_cards(cards)) for seat, cards in zip(self.seats, held, strict=True))
        return replace(self, seats=tuple(seats), common=write_cards(common))

    def view(self, _: Translator) -> TableView:
        seats = (
            SeatView(seat.seat, read_cards(seat.cards), all_in=seat.all_in, standing=_("All-in") if seat.all_in else "")
            for seat in self.seats
        )
        game = game_name(GAMES[self.game], _) if self.game else ""
        return TableView(tuple(seats), game=game, common=next(iter(read_cards(self.common)), None))

    @staticmethod
    def _cards(text: str, most: int, field: str) -> DealtCards:
        if len(cards := read_cards(text[:200])) > most:
            raise Refusal(N_("That is too many cards: the most here is %(most)s."), most=most).about(field)
        return cards
