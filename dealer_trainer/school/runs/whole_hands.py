"""Runs of whole hands: one for practice, or several as an audition."""

from random import Random

from ...drills.hands.whole_hand import deal_hand
from ..sets.dealing import audition_hands
from ..storage.tables import Item, RunSettings
from .modes import AUDITION, WHOLE_HAND
from .starting import NewRun

AUDITION_LENGTHS = (3, 5, 8)


def deal_whole_hand(settings: RunSettings, rng: Random) -> NewRun:
    rooms = settings.selection.room.by_game
    rooms = rng.sample(rooms, len(rooms))
    # Five-card stud never runs short, so it is passed over if another game was chosen too.
    room = max(rooms, key=lambda room: room.game.last_street) if settings.hand_kind == "short-deck" else rooms[0]
    return NewRun(WHOLE_HAND, [Item.of_hand(deal_hand(room, settings.hand_kind, rng))], settings)


def deal_audition(settings: RunSettings, count: int, rng: Random) -> NewRun:
    return NewRun(AUDITION, audition_hands(settings.selection.room, count, rng), settings)
