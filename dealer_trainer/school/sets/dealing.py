"""Dealing a set's questions: new ones, and fresh ones like those that it has."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random

from ...cardroom.house import USUAL_HOUSE, House
from ...drills.dealing.rooms import Room
from ...drills.generator import equivalent, questions
from ...drills.selection import Selection
from ...drills.whole_hand import deal_hand
from ...engine.rulebooks import Rulebook
from ...engine.table import Stakes
from ...errors import Refusal
from ...lessons.taught import taught_in
from ..storage.tables import DrillSet, Entry, Item

# So that every audition meets a showdown and a side pot.
_AUDITION_HAND_KINDS = ("showdown", "all-in", "any", "short-deck", "showdown")
# Deals in which to find one with nothing untaught in it.
TRIES = 12


@dataclass(frozen=True)
class Setup:
    """What a set's new questions are dealt with."""

    rules: Rulebook
    stakes: Stakes | None = None
    players: int | None = None
    house: House = USUAL_HOUSE
    lessons: tuple[str, ...] = ()

    @classmethod
    def of(cls, drill_set: DrillSet) -> "Setup":
        return cls(drill_set.rules, drill_set.stakes, drill_set.players, drill_set.house, drill_set.lessons)

    def applied_to(self, selection: Selection) -> Selection:
        return replace(selection, rules=self.rules, stakes=self.stakes, players=self.players, house=self.house)


def section(setup: Setup, selection: Selection, count: int, rng: Random) -> list[Entry]:
    return [Entry(item=Item.of(question)) for question in islice(questions(setup.applied_to(selection), rng), count)]


def hands(setup: Setup, games: Sequence[str], hand_kind: str, count: int, rng: Random) -> list[Entry]:
    """Deal whole hands, the games taking turns."""
    rooms = setup.applied_to(Selection(games=tuple(games))).rooms
    return [Entry(item=Item.of_hand(deal_hand(room, hand_kind, rng))) for room in islice(cycle(rooms), count)]


def audition_hands(selection: Selection, count: int, rng: Random) -> list[Item]:
    """Deal an audition's hands, the games taking turns."""

    def deal(room: Room, hand_kind: str) -> Item:
        try:
            return Item.of_hand(deal_hand(room, hand_kind, rng))
        except Refusal:
            return Item.of_hand(deal_hand(room, "showdown", rng))

    return list(islice(map(deal, cycle(selection.rooms), cycle(_AUDITION_HAND_KINDS)), count))


def replacement(item: Item, setup: Setup, rng: Random) -> Item:
    """Deal an item like this one under the set's rulebook, or the nearest that a changed rulebook allows."""
    try:
        return _like(item, setup, rng)
    except Refusal:
        if item.whole or item.rules == setup.rules:
            raise
    asked = item.question()
    same_game = Selection(games=(asked.situation.hand.table.game.id,), level=asked.level)
    with suppress(Refusal):
        return section(setup, replace(same_game, skills=(asked.skill.id,)), 1, rng)[0].item
    return section(setup, same_game, 1, rng)[0].item


def other_deal(item: Item, setup: Setup, rng: Random) -> Item:
    """Deal an item's equivalent for another trainee or paper version, under the item's own rulebook."""
    # An item from before the set's table was changed may not fit the new one.
    for tried in (replace(setup, rules=item.rules), Setup(item.rules, house=item.question().house)):
        with suppress(Refusal):
            return _like(item, tried, rng)
    return item


def _like(item: Item, setup: Setup, rng: Random) -> Item:
    asked = item.question()
    room = Room(asked.situation.hand.table.game, setup.rules, setup.stakes, setup.players, setup.house)
    if item.whole:
        return Item.of_hand(deal_hand(room, item.hand_kind, rng))
    taught = taught_in(setup.lessons, setup.rules)
    for _ in range(TRIES if taught.allows(asked) else 1):
        if taught.allows(again := equivalent(asked, rng, room)):
            break
    return Item.of(again)
