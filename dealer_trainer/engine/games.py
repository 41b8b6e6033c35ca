"""The five games, as data. A street is named after the number of cards each player holds."""

from dataclasses import dataclass
from typing import Literal

Side = Literal["high", "low"]


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    sides: tuple[Side, ...]
    # A game that opens low is brought in by its highest card, and started later by its lowest board.
    opens: Side
    qualifier: int | None = None
    first_street: int = 3
    last_street: int = 7

    @property
    def upcards(self) -> slice:
        """Where the upcards lie among a player's cards: the seventh card is down."""
        return slice(self.first_street - 1, 6)

    @property
    def streets(self) -> range:
        return range(self.first_street, self.last_street + 1)


STUD = Game("stud", ("high",), opens="high")
RAZZ = Game("razz", ("low",), opens="low")
STUD8 = Game("stud8", ("high", "low"), opens="high", qualifier=8)
HILO = Game("hilo", ("high", "low"), opens="low")
STUD5 = Game("stud5", ("high",), opens="high", first_street=2, last_street=5)

GAMES = {game.id: game for game in (STUD, RAZZ, STUD8, HILO, STUD5)}
