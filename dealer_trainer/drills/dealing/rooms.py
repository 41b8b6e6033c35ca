"""The tables that questions are dealt at: stakes and sizes as real rooms spread them."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from random import Random

from ...cardroom.house import USUAL_HOUSE, House
from ...engine.games import Game
from ...engine.rulebooks import Rulebook
from ...engine.table import MOST_PLAYERS, Stakes


def _stakes(ante: int, bring_in: int, small_bet: int, chip: int) -> Stakes:
    return Stakes(ante // chip, bring_in // chip, small_bet // chip, 2 * small_bet // chip, Decimal(chip))


CASH_STAKES = (
    _stakes(1, 2, 4, chip=1),
    _stakes(1, 2, 5, chip=1),
    _stakes(1, 2, 6, chip=1),
    _stakes(1, 3, 10, chip=1),
    _stakes(1, 5, 10, chip=1),
    _stakes(2, 5, 15, chip=1),
    _stakes(3, 5, 20, chip=1),
    _stakes(5, 10, 30, chip=5),
    _stakes(5, 10, 40, chip=5),
    _stakes(10, 15, 50, chip=5),
    _stakes(15, 25, 75, chip=5),
    _stakes(25, 50, 150, chip=25),
)
TOURNAMENT_STAKES = (
    _stakes(25, 25, 100, chip=25),
    _stakes(25, 50, 150, chip=25),
    _stakes(50, 75, 200, chip=25),
    _stakes(75, 100, 300, chip=25),
    _stakes(100, 100, 400, chip=100),
    _stakes(100, 200, 600, chip=100),
    _stakes(200, 300, 1000, chip=100),
    _stakes(300, 500, 1500, chip=100),
    _stakes(500, 1000, 3000, chip=500),
)
# How often each table size comes up.
_SIZES = {2: 1, 3: 2, 4: 4, 5: 8, 6: 14, 7: 18, 8: 24}


@dataclass(frozen=True)
class Room:
    """A game and a rulebook to deal under. Stakes and table size vary from hand to hand unless they are set."""

    game: Game
    rules: Rulebook
    stakes: Stakes | None = None
    players: int | None = None
    house: House = USUAL_HOUSE

    @cached_property
    def spread(self) -> tuple[Stakes, ...]:
        """The stakes that may be dealt: those set, else the house's, else common ones that its chips can make."""
        common = TOURNAMENT_STAKES if self.rules.tournament else CASH_STAKES
        own = (self.stakes,) if self.stakes else self.house.stakes
        return own or self.house.playable(common)

    def seats(self, count: int) -> bool:
        """Whether a table here can have this many players."""
        return (self.players or MOST_PLAYERS) >= count

    def draw_stakes(self, rng: Random) -> Stakes:
        return self.stakes or rng.choice(self.spread)

    def draw_size(self, rng: Random, fewest: int) -> int:
        sizes = [size for size in _SIZES if size >= min(fewest, MOST_PLAYERS)]
        return self.players or rng.choices(sizes, [_SIZES[size] for size in sizes])[0]
