"""What is fixed before the deal: game, rulebook, stakes and stacks. Amounts count the smallest chip."""

from dataclasses import dataclass
from decimal import Decimal

from .errors import BadTable
from .games import Game
from .rulebooks import Rulebook

FEWEST_PLAYERS = 2
MOST_PLAYERS = 8
# The stack of a player whose chips a record does not count.
BOTTOMLESS = 10**30


@dataclass(frozen=True, slots=True)
class Stakes:
    ante: int = 1
    bring_in: int = 5
    small_bet: int = 10
    big_bet: int = 20
    # What one chip is worth. The rules never look at it.
    chip: Decimal = Decimal(1)

    def __post_init__(self) -> None:
        if self.ante < 0 or not 0 < self.bring_in < self.small_bet <= self.big_bet:
            raise BadTable(
                "bad-stakes",
                bring_in=self.worth(self.bring_in),
                small_bet=self.worth(self.small_bet),
                big_bet=self.worth(self.big_bet),
            )

    def worth(self, chips: int) -> Decimal:
        return chips * self.chip


@dataclass(frozen=True, slots=True)
class Table:
    game: Game
    rules: Rulebook
    stakes: Stakes
    stacks: tuple[int, ...]

    def __post_init__(self) -> None:
        if not FEWEST_PLAYERS <= len(self.stacks) <= MOST_PLAYERS:
            raise BadTable("bad-player-count", count=len(self.stacks))
        for seat, stack in enumerate(self.stacks, 1):
            if stack <= 0:
                raise BadTable("empty-stack", seat=seat)
