"""Betting structures: a table's stakes, which say what may be wagered. Amounts count the smallest chip."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import ClassVar, Self

from msgspec import structs

from .double_bet import double_bet, open_pairs
from .errors import BadTable
from .games import Game
from .hand import Hand, Player, Round, WagerName
from .rulebooks import Rulebook

# A report lists every total that may be wagered.
WIDEST_SPREAD = 500


class BettingStructure(ABC):
    """Stakes of any structure. Each is a frozen dataclass; turns, calls, stacks and the cap are common to all."""

    __slots__ = ()
    id: ClassVar[str]
    # What starts its PHH variants.
    letter: ClassVar[str]

    ante: int
    bring_in: int
    # Its least and its largest bet, by which stacks and chips are sized.
    small_bet: int
    big_bet: int
    # What one chip is worth, and the sign of that money, if it is to be shown. The rules look at neither.
    chip: Decimal
    currency: str

    def worth(self, chips: int) -> Decimal:
        return chips * self.chip

    def in_currency(self, sign: str) -> Self:
        return replace(self, currency=sign)  # type: ignore[type-var]

    def is_offered_under(self, rules: Rulebook) -> bool:
        return True

    @property
    @abstractmethod
    def bets(self) -> dict[str, int]:
        """Its bets, by the names that a room's file gives them."""

    @abstractmethod
    def whole_bet(self, game: Game, street: int) -> int:
        """The most that one bet or raise adds on a street, apart from a double bet."""

    @abstractmethod
    def wager_name(self, hand: Hand) -> WagerName:
        """What a dealer calls the next wager of this round."""

    @abstractmethod
    def open_round(self, hand: Hand, blank: Round) -> Round:
        """Fill in the price and the unit with which the street just dealt begins."""

    @abstractmethod
    def wager_totals(self, hand: Hand, player: Player) -> Iterable[int]:
        """The totals that a player may wager to, given the chips."""

    @abstractmethod
    def after_wager(self, hand: Hand, total: int) -> Round:
        """The round with its base, its unit and its count of full wagers as a wager to this total leaves them."""

    def after_call(self, hand: Hand) -> Round:
        """The round as the bring-in, or a call, leaves it."""
        return hand.round

    def reopens(self, hand: Hand, price_met: int) -> bool:
        """Whether a player who last acted at this price may wager again."""
        return 2 * (hand.round.price - price_met) >= hand.round.unit


@dataclass(frozen=True, slots=True)
class Stakes(BettingStructure):
    """Fixed limit: two rounds at the small bet, and the rest at the big bet."""

    id = "fixed"
    letter = "F"

    ante: int = 1
    bring_in: int = 5
    small_bet: int = 10
    big_bet: int = 20
    chip: Decimal = Decimal(1)
    currency: str = ""

    def __post_init__(self) -> None:
        if self.ante < 0 or not 0 < self.bring_in < self.small_bet <= self.big_bet:
            raise BadTable("bad-stakes", **{name: self.worth(bet) for name, bet in self.bets.items()})

    @property
    def bets(self) -> dict[str, int]:
        return {"bring_in": self.bring_in, "small_bet": self.small_bet, "big_bet": self.big_bet}

    def whole_bet(self, game: Game, street: int) -> int:
        return self.small_bet if street <= game.first_street + 1 else self.big_bet

    def wager_name(self, hand: Hand) -> WagerName:
        return "raise" if hand.round.base else "complete" if hand.round.price else "bet"

    def open_round(self, hand: Hand, blank: Round) -> Round:
        game = hand.table.game
        return structs.replace(
            blank,
            price=self.bring_in if hand.street == game.first_street else 0,
            unit=self.whole_bet(game, hand.street),
            open_pairs=open_pairs(hand) if blank.opener else (),
        )

    def wager_totals(self, hand: Hand, player: Player) -> Iterable[int]:
        current = hand.round
        if current.open_pairs and double_bet(hand, player.seat).allowed:
            return current.base + current.unit, current.base + self.big_bet
        return (current.base + current.unit,)

    def after_wager(self, hand: Hand, total: int) -> Round:
        current = hand.round
        step = total - current.base
        doubled = step > current.unit
        full = 2 * step >= current.unit
        short_completion = hand.street == hand.table.game.first_street and total < self.small_bet
        return structs.replace(
            current,
            base=total if full else current.base,
            unit=self.big_bet if doubled else current.unit,
            full_wagers=current.full_wagers + full,
            between_sizes=current.between_sizes or short_completion or (doubled and step < self.big_bet),
        )

    def reopens(self, hand: Hand, price_met: int) -> bool:
        completed = hand.street == hand.table.game.first_street and price_met < self.small_bet <= hand.round.price
        return completed or BettingStructure.reopens(self, hand, price_met)


@dataclass(frozen=True, slots=True)
class SpreadLimit(BettingStructure):
    """Any bet from a minimum to a maximum, and no raise smaller than the last. A round's `unit` is its least raise.

    It is a house structure for cash games, which none of the books covers.
    """

    id = "spread"
    letter = "S"

    ante: int
    min_bet: int
    # The maximums of the last rounds. The first of them holds for every round before, so 1-5 with 10 on the end has
    # (5, 10) in any game.
    max_bets: tuple[int, ...]
    chip: Decimal = Decimal(1)
    currency: str = ""

    def __post_init__(self) -> None:
        if self.ante < 0 or not 0 < self.min_bet < min(self.max_bets):
            raise BadTable("bad-spread", min_bet=self.worth(self.min_bet), max_bet=self.worth(min(self.max_bets)))
        if self.big_bet > WIDEST_SPREAD:
            raise BadTable("spread-too-wide", max_bet=self.worth(self.big_bet), most=WIDEST_SPREAD, chip=self.chip)
        # So that the same stakes are equal however they were written.
        while len(self.max_bets) > 1 and self.max_bets[0] == self.max_bets[1]:
            object.__setattr__(self, "max_bets", self.max_bets[1:])

    @property
    def bring_in(self) -> int:  # type: ignore[override]
        return self.min_bet

    @property
    def small_bet(self) -> int:  # type: ignore[override]
        return self.min_bet

    @property
    def big_bet(self) -> int:  # type: ignore[override]
        return max(self.max_bets)

    @property
    def max_bet(self) -> int:
        return self.max_bets[0]

    @property
    def max_on_the_end(self) -> int | None:
        """The last round's maximum, if it is the only one that differs."""
        return self.max_bets[1] if len(self.max_bets) == 2 else None

    @property
    def bets(self) -> dict[str, int]:
        on_the_end = {"max_on_the_end": self.max_on_the_end} if self.max_on_the_end else {}
        return {"min_bet": self.min_bet, "max_bet": self.max_bet, **on_the_end}

    def is_offered_under(self, rules: Rulebook) -> bool:
        return not rules.tournament

    def whole_bet(self, game: Game, street: int) -> int:
        rounds_to_come = game.last_street - street
        return self.max_bets[max(len(self.max_bets) - 1 - rounds_to_come, 0)]

    def wager_name(self, hand: Hand) -> WagerName:
        return "raise" if hand.round.base else "bet"

    def open_round(self, hand: Hand, blank: Round) -> Round:
        is_first = hand.street == hand.table.game.first_street
        return structs.replace(
            blank,
            price=self.min_bet if is_first else 0,
            unit=self.min_bet,
            # With the bring-in card all-in for the ante, nobody has the holder's choice of an opening bet.
            opened_for_minimum=is_first and blank.opener != hand.bring_in,
        )

    def wager_totals(self, hand: Hand, player: Player) -> Iterable[int]:
        current = hand.round
        least = max(current.base + current.unit, current.price + 1)
        return range(least, current.base + self.whole_bet(hand.table.game, hand.street) + 1)

    def after_call(self, hand: Hand) -> Round:
        """The bring-in is the round's bet, and its first wager toward the cap."""
        current = hand.round
        if current.base or not current.price:
            return current
        return structs.replace(current, base=current.price, full_wagers=1, opened_for_minimum=True)

    def after_wager(self, hand: Hand, total: int) -> Round:
        current = hand.round
        size = total - current.base
        return structs.replace(
            current,
            base=total,
            unit=max(size, current.unit),
            full_wagers=current.full_wagers + (2 * size >= current.unit),
            all_in_under_step=current.all_in_under_step or size < current.unit,
        )


STRUCTURES: tuple[type[BettingStructure], ...] = (Stakes, SpreadLimit)
