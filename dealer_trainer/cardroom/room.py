"""Everything that a room decides, as one value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from ..engine import DEFAULT_RULEBOOK, GAMES, MOST_PLAYERS, BettingStructure, Game, Rulebook, Stakes, Table
from .chips import STANDARD_CHIPS, Chips
from .common_stakes import CASH_STAKES, TOURNAMENT_STAKES
from .rake import Schedule

USUAL_GAMES = ("stud", "razz", "stud8")
# How often each table size comes up.
_SIZES = {2: 1, 3: 2, 4: 4, 5: 8, 6: 14, 7: 18, 8: 24}


class RoomTable(NamedTuple):
    """One of a room's tables, as its sign gives it."""

    stakes: BettingStructure
    # With none, it is for all the room's games.
    games: tuple[str, ...] = ()

    def spreads(self, game: str) -> bool:
        return not self.games or game in self.games


@dataclass(frozen=True)
class Room:
    """A room's rulebook, games, tables, chips and rake. A hand is dealt in a room that is narrowed to one game."""

    rules: Rulebook = DEFAULT_RULEBOOK
    games: tuple[str, ...] = USUAL_GAMES
    # With none, stakes vary as they do from room to room.
    tables: tuple[RoomTable, ...] = ()
    chips: Chips = STANDARD_CHIPS
    rake: Schedule | None = None
    currency: str = ""
    # A set or a drill may keep to one table. Otherwise stakes and table size vary from hand to hand.
    only_stakes: BettingStructure | None = None
    players: int | None = None

    @property
    def game(self) -> Game:
        """The game of a room that is narrowed to one."""
        (only,) = self.games
        return GAMES[only]

    @property
    def by_game(self) -> list["Room"]:
        """This room narrowed to each of its games."""
        return [self.with_games(game) for game in dict.fromkeys(self.games)]

    def with_games(self, *games: str) -> "Room":
        return replace(self, games=games)

    def with_the_games_of_its_tables(self) -> "Room":
        """This room less any game that no table spreads, and with any other that one does."""
        if not self.tables:
            return self
        kept = [game for game in self.games if any(table.spreads(game) for table in self.tables)]
        return self.with_games(*dict.fromkeys([*kept, *(game for table in self.tables for game in table.games)]))

    @property
    def keeps_to_its_games(self) -> bool:
        """Whether its tables name their games, so that not even a course deals any other."""
        return any(table.games for table in self.tables)

    def under(self, rules: Rulebook) -> "Room":
        return replace(self, rules=rules)

    def dealing(self, table: Table) -> "Room":
        """This room with the game and the rulebook of a hand that has been dealt."""
        return replace(self, rules=table.rules, games=(table.game.id,))

    def like(self, other: "Room") -> "Room":
        """This room with another's games and rulebook."""
        return replace(self, rules=other.rules, games=other.games)

    @property
    def money(self) -> "Room":
        """A room with only this one's tables, chips, rake and currency, which are stored together."""
        return Room(tables=self.tables, chips=self.chips, rake=self.rake, currency=self.currency)

    @cached_property
    def for_lessons(self) -> "Room":
        """Only what decides which steps a lesson has here: the rulebook, and any tables with their chips."""
        return Room(self.rules, tables=self.open_tables, chips=self.chips) if self.open_tables else Room(self.rules)

    @property
    def stakes(self) -> tuple[BettingStructure, ...]:
        """The stakes of all its tables."""
        return tuple(dict.fromkeys(table.stakes for table in self.tables))

    @cached_property
    def open_tables(self) -> tuple[RoomTable, ...]:
        """The tables that can be dealt under its rulebook: a set's one table, or else the room's. Perhaps none."""
        kept_to = (RoomTable(self.only_stakes),) if self.only_stakes else ()
        for tables in (kept_to, self.tables):
            if offered := tuple(table for table in tables if table.stakes.is_offered_under(self.rules)):
                return offered
        return ()

    @cached_property
    def stakes_dealt(self) -> tuple[BettingStructure, ...]:
        """The stakes of the tables that spread its games; with no tables, common ones that its chips can make.

        A game that is asked for, though no table spreads it, is dealt at the stakes of any.
        """
        tables = [table for table in self.open_tables if any(map(table.spreads, self.games))] or self.open_tables
        own = tuple(dict.fromkeys(table.stakes for table in tables))
        return own or self.playable(TOURNAMENT_STAKES if self.rules.tournament else CASH_STAKES)

    def deals(self, structure: type[BettingStructure]) -> bool:
        return any(isinstance(stakes, structure) for stakes in self.stakes_dealt)

    def at(self, structure: type[BettingStructure]) -> "Room | None":
        """This room, narrowed to one game, with only its tables of one betting structure. None if it has none."""
        wanted = [stakes for stakes in self.stakes_dealt if isinstance(stakes, structure)]
        if len(wanted) == len(self.stakes_dealt):
            return self
        return replace(self, tables=tuple(map(RoomTable, wanted))) if wanted else None

    def has_fixed_limit_stud(self) -> bool:
        """Whether any of its tables could have a double bet, under a book that allows one. With no tables, yes."""
        doubling = [game.id for game in GAMES.values() if game.double_bet]
        fixed = (table for table in self.open_tables if isinstance(table.stakes, Stakes))
        return not self.open_tables or any(table.spreads(game) for table in fixed for game in doubling)

    def playable(self, common: Sequence[Stakes]) -> tuple[Stakes, ...]:
        """Those of some stakes that suit its chips. If none does, their like, counted in its smallest chip."""
        values = [chip.value for chip in self.chips]
        recounted = tuple(dict.fromkeys(replace(stakes, chip=values[0]) for stakes in common))
        for offered in (common, recounted):
            # With a bet above the largest chip, a pot is more chips than a table holds.
            if suited := [one for one in offered if one.chip in values and one.worth(one.small_bet) <= values[-1]]:
                return tuple(suited)
        return (min(recounted, key=lambda stakes: stakes.small_bet),)

    def seats(self, count: int) -> bool:
        """Whether a table here can have this many players."""
        return (self.players or MOST_PLAYERS) >= count

    def allows_a_raise(self) -> bool:
        return self.rules.raises > 0

    def can_deal_common_card(self) -> bool:
        return self.game.last_street == 7 and self.seats(MOST_PLAYERS)

    def reads_high_from_seven(self) -> bool:
        return "high" in self.game.sides and self.game.last_street == 7

    @property
    def currency_shown(self) -> str:
        """Its currency's sign. A tournament's chips are no money, and have none."""
        return "" if self.rules.tournament else self.currency

    def draw_stakes(self, rng: Random) -> BettingStructure:
        """The stakes for one hand, in the room's currency."""
        stakes = self.only_stakes if self.only_stakes in self.stakes_dealt else None
        stakes = stakes or rng.choice(self.stakes_dealt)
        return stakes.in_currency(self.currency_shown) if self.currency_shown else stakes

    def draw_size(self, rng: Random, fewest: int) -> int:
        sizes = [size for size in _SIZES if size >= min(fewest, MOST_PLAYERS)]
        return self.players or rng.choices(sizes, [_SIZES[size] for size in sizes])[0]


USUAL_ROOM = Room()
