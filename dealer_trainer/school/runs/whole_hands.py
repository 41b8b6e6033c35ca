"""Rounds of whole hands: one dealt for practice, or several as an audition."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import cycle, islice
from random import Random

from sqlalchemy.orm import Session

from ...drills.dealing.rooms import Room
from ...drills.selection import Selection
from ...drills.whole_hand import WholeHand, deal_hand
from ...errors import Refusal
from ..storage.items import hand_item
from ..storage.tables import Person, Round, now
from . import starting as rounds

AUDITION_LENGTHS = (3, 5, 8)
AUDITION_PASS_MARK = 90
# An audition's clock allows this much of the target times, besides the simulated players' pauses.
AUDITION_TIME = 1.5
# So that every audition meets a showdown and a side pot.
AUDITION_WISHES = ("showdown", "all-in", "any", "short-deck", "showdown")


@dataclass(frozen=True)
class HandChoice:
    selection: Selection
    pace: str
    wish: str = "any"


def deal_one(db: Session, person: Person, choice: HandChoice, rng: Random) -> Round:
    rooms = rng.sample(choice.selection.rooms, len(choice.selection.rooms))
    # Five-card stud never runs short, so it is passed over if another game was chosen too.
    room = max(rooms, key=lambda room: room.game.last_street) if choice.wish == "short-deck" else rooms[0]
    return practise(db, person, deal_hand(room, choice.wish, rng), choice)


def practise(db: Session, person: Person, whole: WholeHand, choice: HandChoice) -> Round:
    started = Round(person_id=person.id, mode="hand", selection=_stored(choice))
    return rounds.start(db, started, [(None, hand_item(whole))])


def audition_hands(rooms: list[Room], count: int, rng: Random) -> list[WholeHand]:
    """The games take turns."""
    return [_deal_or_any(room, wish, rng) for room, wish in islice(zip(cycle(rooms), cycle(AUDITION_WISHES)), count)]


def audition(db: Session, person: Person, choice: HandChoice, count: int, rng: Random) -> Round:
    hands = audition_hands(choice.selection.rooms, count, rng)
    targets = person.classroom.targets if person.classroom else None
    seconds = sum(step.skill.target_seconds(step.situation, targets) for whole in hands for step in whole.steps)
    started = Round(person_id=person.id, mode="audition", exam=True, selection=_stored(choice), started_at=now())
    started.ends_at = started.started_at + timedelta(seconds=round(AUDITION_TIME * seconds))
    return rounds.start(db, started, [(None, hand_item(whole)) for whole in hands])


def choice_of(round_: Round) -> HandChoice:
    stored = round_.selection or {}
    return HandChoice(Selection.from_data(stored), stored["pace"], stored["wish"])


def _stored(choice: HandChoice) -> dict[str, object]:
    return choice.selection.as_data() | {"pace": choice.pace, "wish": choice.wish}


def _deal_or_any(room: Room, wish: str, rng: Random) -> WholeHand:
    try:
        return deal_hand(room, wish, rng)
    except Refusal:
        return deal_hand(room, "showdown", rng)
