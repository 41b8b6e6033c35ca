"""Ready-made sets: one for each game, a mixed final and an audition."""

from random import Random

from ...drills.selection import Selection
from ...drills.words.names import GAME_NAMES
from ...i18n import N_
from ..storage.tables import Entry
from .dealing import Setup, audition_hands, section

FINAL, AUDITION = "final", "audition"
STARTERS = {**GAME_NAMES, FINAL: N_("Mixed final"), AUDITION: N_("Audition")}


def starter(name: str, setup: Setup, room_games: tuple[str, ...], rng: Random) -> list[Entry]:
    """Deal a ready-made set. A game's climbs through the levels; the final is mostly level 3."""
    if name == AUDITION:
        return [Entry(item=item) for item in audition_hands(setup.applied_to(Selection(games=room_games)), 3, rng)]
    games, counts = (room_games, {2: 10, 3: 20}) if name == FINAL else ((name,), {1: 5, 2: 5, 3: 10})
    return [
        entry
        for level, count in counts.items()
        for entry in section(setup, Selection(games=games, level=level), count, rng)
    ]
