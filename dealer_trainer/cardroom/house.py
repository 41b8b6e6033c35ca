"""Everything that a room decides, as one value."""

from dataclasses import dataclass

from ..engine.rulebooks import DEFAULT_RULEBOOK, Rulebook
from ..engine.table import Stakes
from .chips import STANDARD_CHIPS, Chips
from .rake import Schedule

USUAL_GAMES = ("stud", "razz", "stud8")


@dataclass(frozen=True)
class House:
    """A room's money: the stakes that it spreads, its chips and its rake."""

    # With none, stakes vary as they do from room to room.
    stakes: tuple[Stakes, ...] = ()
    chips: Chips = STANDARD_CHIPS
    rake: Schedule | None = None


USUAL_HOUSE = House()


@dataclass(frozen=True)
class CardRoom:
    rules: Rulebook = DEFAULT_RULEBOOK
    games: tuple[str, ...] = USUAL_GAMES
    house: House = USUAL_HOUSE


USUAL_ROOM = CardRoom()
