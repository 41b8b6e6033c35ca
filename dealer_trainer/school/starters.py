"""Ready-made sets: one for each game, and a mixed final."""

from random import Random

from ..drills.selection import USUAL_GAMES, Selection
from ..drills.words.names import GAME_NAMES
from ..drills.words.translator import N_
from .sets import Setup, section
from .tables import Entry

FINAL = "final"
STARTERS = {**GAME_NAMES, FINAL: N_("Mixed final")}


def starter(name: str, setup: Setup, rng: Random) -> list[Entry]:
    """A game's starter climbs through the levels; the final is mostly level 3."""
    games, counts = (USUAL_GAMES, {2: 10, 3: 20}) if name == FINAL else ((name,), {1: 5, 2: 5, 3: 10})
    return [
        entry
        for level, count in counts.items()
        for entry in section(setup, Selection(games=games, level=level), count, rng)
    ]
