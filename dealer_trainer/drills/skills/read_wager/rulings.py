"""What a player's chips and words come to, under each book. Where a book is silent there is no ruling."""

from dataclasses import dataclass
from typing import Literal

from ....cardroom.books import BOOKS, WagerRules

Reason = Literal[
    "big-chip",
    "big-chip-bet",
    "big-chip-in-spread",
    "half-a-bet",
    "under-half-a-bet",
    "every-chip-needed",
    "string-raise",
    "word-binds",
    "call-with-no-bet",
    "raise-with-no-bet",
    "check-facing-a-bet",
    "short-bet",
    "out-of-turn-binds",
    "out-of-turn-released",
]


@dataclass(frozen=True)
class WagerRuling:
    """What a player's chips and words come to."""

    # Fold, check, call, bet or raise; or "choose", when nothing binds them yet.
    action: str
    # The total that stands in front of them.
    to: int
    # The chips to give back; negative if more are owed.
    change: int

    def __str__(self) -> str:
        return f"{self.action}:{self.to}:{self.change}"


@dataclass(frozen=True)
class ChipsAndWords:
    """What a player did, with nothing in front of them yet, and one size of bet or one spread open."""

    # 0 with no bet to face.
    facing: int
    # At spread limit, the maximum.
    bet_size: int
    chips: tuple[int, ...] = ()
    # The word said before any chip moved.
    said: str = ""
    # The chips of a second motion.
    added: tuple[int, ...] = ()
    # For a bet or raise made out of turn: whether a skipped player has since bet or raised.
    out_of_turn: Literal["", "action-unchanged", "action-changed"] = ""
    # At spread limit, the least that a bet or raise may add; at fixed limit, 0.
    least: int = 0

    @property
    def total(self) -> int:
        return sum(self.chips) + sum(self.added)

    @property
    def excess(self) -> int:
        return self.total - self.facing

    @property
    def is_half_a_raise(self) -> bool:
        return 2 * self.excess >= self.bet_size

    @property
    def needs_every_chip(self) -> bool:
        """Whether taking one chip away would leave less than the call."""
        return self.excess < self.chips[0]

    def as_a(self, action: str) -> WagerRuling:
        """The ruling that it is this action, with the total and the change that follow."""
        to = {"call": self.facing, "bet": self.bet_size, "raise": self.facing + self.bet_size}.get(action, 0)
        return WagerRuling(action, to, self.total - to)

    @property
    def wager(self) -> str:
        return "raise" if self.facing else "bet"


def read_wager(book_id: str, put_out: ChipsAndWords) -> tuple[WagerRuling, Reason] | None:
    book = BOOKS[book_id].wagers
    if book is None or len({*put_out.chips, *put_out.added}) > 1:
        return None
    reader = _out_of_turn if put_out.out_of_turn else _words if put_out.said else _chips_alone
    found = _at_spread_limit(put_out) if put_out.least else reader(book, put_out)
    return (put_out.as_a(found[0]), found[1]) if found else None


def _at_spread_limit(put_out: ChipsAndWords) -> tuple[str, Reason] | None:
    """Rule on one chip, with or without a word. Nothing else has a source at spread limit."""
    if len(put_out.chips) != 1 or put_out.added or put_out.out_of_turn:
        return None
    is_over_the_limit = put_out.excess > put_out.bet_size
    if not put_out.facing:
        return ("bet", "big-chip-in-spread") if is_over_the_limit and not put_out.said else None
    if put_out.said == "raise":
        return ("raise", "big-chip-in-spread") if is_over_the_limit else None
    if put_out.said:
        return (put_out.said, "word-binds") if put_out.said in ("fold", "call") and put_out.excess >= 0 else None
    return ("call", "big-chip") if put_out.excess > 0 else None


def _out_of_turn(book: WagerRules, put_out: ChipsAndWords) -> tuple[str, Reason] | None:
    if put_out.out_of_turn == "action-changed":
        return "choose", "out-of-turn-released"
    return (put_out.wager, "out-of-turn-binds") if book.out_of_turn_binds else None


def _words(book: WagerRules, put_out: ChipsAndWords) -> tuple[str, Reason] | None:
    if put_out.facing and put_out.said in ("fold", "call", "raise"):
        too_little = put_out.said == "call" and put_out.excess < 0
        return None if too_little else (put_out.said, "word-binds")
    slips: dict[tuple[str, bool], tuple[str, Reason]] = {
        ("call", False): ("check", "call-with-no-bet"),
        ("raise", False): ("bet", "raise-with-no-bet"),
        ("check", True): ("choose", "check-facing-a-bet"),
    }
    return slips.get((put_out.said, bool(put_out.facing))) if book.rules_on_wrong_words else None


def _chips_alone(book: WagerRules, put_out: ChipsAndWords) -> tuple[str, Reason] | None:
    chips, facing, bet_size = put_out.chips, put_out.facing, put_out.bet_size
    if put_out.added:
        return ("call", "string-raise") if facing and sum(chips) == facing else None
    if not facing:
        if 0 < put_out.total < bet_size:
            return "bet", "short-bet"
        return ("bet", "big-chip-bet") if book.big_chip_opens and len(chips) == 1 and chips[0] > bet_size else None
    if put_out.excess <= 0 or (len(chips) > 1 and facing != bet_size):
        return None
    if len(chips) == 1:
        return "call", "big-chip"
    if book.every_chip_needed == "call" and put_out.needs_every_chip:
        return "call", "every-chip-needed"
    if book.every_chip_needed == "silent" and put_out.needs_every_chip and put_out.is_half_a_raise:
        return None
    return ("raise", "half-a-bet") if put_out.is_half_a_raise else ("call", "under-half-a-bet")
