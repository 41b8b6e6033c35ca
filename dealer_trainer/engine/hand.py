"""A hand at one moment. `play` moves it on; the other modules rule on it.

These are structs because each card and bet makes new ones, several times as quickly as it could make named tuples.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, cast

from msgspec import Struct, structs

from .cards import Card, Cards, DealtCards
from .errors import UnknownCard
from .rulebooks import Rulebook

if TYPE_CHECKING:
    # A table holds a betting structure, which rules on hands.
    from .table import Table

Verb = Literal["deal", "common", "post", "call", "fold", "wager", "show", "muck"]
Move = Literal["post", "check", "call", "fold", "complete", "bet", "raise"]
WagerName = Literal["bet", "complete", "raise"]
River = Literal["normal", "reshuffle", "common"]
Seats = tuple[int, ...]


class Action(Struct, frozen=True):
    """One step of a hand: cards dealt, a betting action, a show or a muck.

    `call` is also a check. A wager's amount is the player's total for the round.
    """

    verb: Verb
    seat: int = 0
    amount: int = 0
    cards: DealtCards = ()


class Player(Struct, frozen=True):
    seat: int
    stack: int
    put_in: int
    cards: DealtCards = ()
    folded_on: int | None = None
    # The rest is for this round only.
    bet: int = 0
    move: Move | None = None
    # The round's price as their last action left it.
    price_met: int | None = None

    @property
    def all_in(self) -> bool:
        return not self.stack and not self.folded_on


class Round(Struct, frozen=True):
    # The total that a player must have in to stay.
    price: int = 0
    # The total that the next wager builds on. At fixed limit, a bring-in or an all-in under half a bet leaves it as is.
    base: int = 0
    # What the next wager adds to the base; at spread limit, the least that it may add.
    unit: int = 0
    # The wagers that count toward the cap.
    full_wagers: int = 0
    capped: bool = False
    began_heads_up: bool = False
    # Who showed a pair when fourth street's betting began.
    open_pairs: Seats = ()
    opener: int | None = None
    last_wagerer: int | None = None
    # An all-in fell between two legal sizes, which no book rules on.
    between_sizes: bool = False
    # At spread limit, the two that rooms do not agree on: a bare bring-in, and an all-in for under the least raise.
    opened_for_minimum: bool = False
    all_in_under_step: bool = False


class Hand(Struct, frozen=True):
    table: "Table"
    players: tuple[Player, ...]
    # The last street fully dealt; 0 before the first.
    street: int = 0
    round: Round = Round()
    to_act: int | None = None
    # Seats still to be dealt the next street.
    due: Seats = ()
    bring_in: int | None = None
    river: River | None = None
    common: Card | None = None
    mucks: Seats = ()
    seen: frozenset[Card] = frozenset()
    actions: tuple[Action, ...] = ()

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    @property
    def still_in(self) -> list[Player]:
        return [player for player in self.players if not player.folded_on]

    @property
    def with_chips(self) -> list[Player]:
        return [player for player in self.players if player.stack and not player.folded_on]

    @property
    def betting_over(self) -> bool:
        """Whether nobody will act again in this hand."""
        return (
            self.street > 0
            and self.to_act is None
            and (self.street == self.table.game.last_street or len(self.with_chips) < 2)
        )

    @property
    def round_opening(self) -> bool:
        """Whether a street has just been dealt, and somebody must start its betting."""
        return self.to_act is not None and self.actions[-1].verb in ("deal", "common")

    @property
    def round_closing(self) -> bool:
        """Whether the last action ended a round of betting."""
        return self.to_act is None and bool(self.actions) and self.actions[-1].verb in ("post", "call", "fold", "wager")

    def board(self, seat: int) -> Cards:
        """The seat's own upcards, in dealing order."""
        return self._known(seat, self.player(seat).cards[self.table.game.upcards], "unknown-upcard")

    def upcards_of(self, seats: Iterable[int]) -> Cards:
        """The cards of these seats' boards, all together."""
        return tuple(card for seat in seats for card in self.board(seat))

    def own_cards(self, seat: int) -> Cards:
        return self._known(seat, self.player(seat).cards, "unknown-hole-card")

    def showdown_cards(self, seat: int) -> Cards:
        return self.own_cards(seat) + ((self.common,) if self.common else ())

    def clockwise_from(self, seat: int) -> Iterable[Player]:
        return self.players[seat - 1 :] + self.players[: seat - 1]

    def with_chips_from(self, seat: int) -> list[Player]:
        """The players who are still in and have chips, clockwise from this seat."""
        return [player for player in self.clockwise_from(seat) if player.stack and not player.folded_on]

    def with_player(self, player: Player) -> tuple[Player, ...]:
        """Its players, with this one in their own seat's place."""
        players = list(self.players)
        players[player.seat - 1] = player
        return tuple(players)

    def under(self, rules: Rulebook) -> "Hand":
        """The same cards and chips, to be ruled on by another book."""
        return structs.replace(self, table=replace(self.table, rules=rules))

    @staticmethod
    def _known(seat: int, cards: DealtCards, code: str) -> Cards:
        if None in cards:
            raise UnknownCard(code, seat=seat)
        return cast(Cards, cards)
