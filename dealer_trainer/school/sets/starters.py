"""Ready-made sets: one for each game or skill, a mixed final and an audition."""

from dataclasses import replace
from random import Random

from ...cardroom.room import Room
from ...drills.selection import Selection
from ...drills.skills import SKILLS
from ...drills.words.names import GAME_NAMES
from ...engine.games import GAMES
from ...i18n import N_
from ..storage.tables import Entry
from .dealing import audition_hands, section

FINAL, AUDITION = "final", "audition"
STARTERS = {**GAME_NAMES, FINAL: N_("Mixed final"), AUDITION: N_("Audition")}


def starter(name: str, room: Room, rng: Random, size: int | None = None) -> list[Entry]:
    """Deal a ready-made set. A game's or a skill's climbs through the levels; the final is mostly level 3.

    Another `size` keeps those shares. The audition is always three hands.
    """
    if name == AUDITION:
        return [Entry(item=item) for item in audition_hands(room, 3, rng)]
    counts = {2: 10, 3: 20} if name == FINAL else {1: 5, 2: 5, 3: 10}
    selection = Selection(room.with_games(name) if name in GAMES else room, (name,) if name in SKILLS else ())
    if size:
        easier = {level: count * size // sum(counts.values()) for level, count in counts.items() if level < 3}
        counts = easier | {3: size - sum(easier.values())}
    return [entry for level, count in counts.items() for entry in section(replace(selection, level=level), count, rng)]
