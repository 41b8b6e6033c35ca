"""What is fixed before the deal: game, rulebook, stakes and stacks. Amounts count the smallest chip."""

from dataclasses import dataclass

from .errors import BadTable
from .games import Game
from .rulebooks import Rulebook
from .structures import BettingStructure, SpreadLimit
from .structures import Stakes as Stakes

FEWEST_PLAYERS = 2
MOST_PLAYERS = 8
# The stack of a player whose chips a record does not count.
BOTTOMLESS = 10**30


@dataclass(frozen=True, slots=True)
class Table:
    game: Game
    rules: Rulebook
    stakes: BettingStructure
    stacks: tuple[int, ...]

    @property
    def is_spread(self) -> bool:
        return isinstance(self.stakes, SpreadLimit)

    def __post_init__(self) -> None:
        if not FEWEST_PLAYERS <= len(self.stacks) <= MOST_PLAYERS:
            raise BadTable("bad-player-count", count=len(self.stacks))
        for seat, stack in enumerate(self.stacks, 1):
            if stack <= 0:
                raise BadTable("empty-stack", seat=seat)
