"""The games, as data. A street is named after the number of cards each player holds.

Ask a game what it does, never which it is: a new one then gets every ruling and trap that applies to it.
"""

from dataclasses import dataclass
from typing import Literal

Side = Literal["high", "low"]


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    # Its variant in PHH, after the letter of the betting structure.
    variant: str
    sides: tuple[Side, ...]
    # A game that opens low is brought in by its highest card, and started later by its lowest board.
    opens: Side
    # The highest rank that a low may hold.
    qualifier: int | None = None
    # Whether an open pair on fourth street can double the bet, where the book allows that.
    double_bet: bool = False
    first_street: int = 3
    last_street: int = 7

    @property
    def upcards(self) -> slice:
        """Where the upcards lie among a player's cards: the seventh card is down."""
        return slice(self.first_street - 1, 6)

    @property
    def streets(self) -> range:
        return range(self.first_street, self.last_street + 1)

    @property
    def is_split(self) -> bool:
        return len(self.sides) == 2

    @property
    def is_low_only(self) -> bool:
        return self.sides == ("low",)

    @property
    def is_seven_card_high(self) -> bool:
        """Whether it is what a book means by "seven-card stud"."""
        return self.sides == ("high",) and self.last_street == 7


_GAMES = (
    Game("stud", "7S", ("high",), opens="high", double_bet=True),
    Game("razz", "R", ("low",), opens="low"),
    Game("stud8", "7S/8", ("high", "low"), opens="high", qualifier=8),
    Game("hilo", "7S/HL", ("high", "low"), opens="low"),
    Game("stud5", "5S", ("high",), opens="high", first_street=2, last_street=5),
)
GAMES = {game.id: game for game in _GAMES}
