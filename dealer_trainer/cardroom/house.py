"""Everything that a room decides, as one value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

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

    def playable(self, common: Sequence[Stakes]) -> tuple[Stakes, ...]:
        """Those of some stakes that suit its chips. If none does, their like, counted in its smallest chip."""
        values = [chip.value for chip in self.chips]
        recounted = tuple(dict.fromkeys(replace(stakes, chip=values[0]) for stakes in common))
        for offered in (common, recounted):
            # With a bet above the largest chip, a pot is more chips than a table holds.
            if suited := [one for one in offered if one.chip in values and one.worth(one.small_bet) <= values[-1]]:
                return tuple(suited)
        return (min(recounted, key=lambda stakes: stakes.small_bet),)


USUAL_HOUSE = House()


@dataclass(frozen=True)
class CardRoom:
    rules: Rulebook = DEFAULT_RULEBOOK
    games: tuple[str, ...] = USUAL_GAMES
    house: House = USUAL_HOUSE


USUAL_ROOM = CardRoom()
