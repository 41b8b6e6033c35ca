"""Dealing a set's questions: new ones, and fresh ones like those that it has."""

from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from ...cardroom.room import Room
from ...drills.generator import equivalent, questions
from ...drills.hands.whole_hand import deal_hand
from ...drills.selection import Selection
from ...errors import Refusal
from ...lessons.taught import taught_in
from ..storage.tables import Entry, Item

# So that every audition meets a showdown and a side pot.
_AUDITION_HAND_KINDS = ("showdown", "all-in", "any", "short-deck", "showdown")
# Deals in which to find one with nothing untaught in it.
TRIES = 12


def section(selection: Selection, count: int, rng: Random) -> list[Entry]:
    return [Entry(item=Item.of(question)) for question in islice(questions(selection, rng), count)]


def hands(room: Room, hand_kind: str, count: int, rng: Random) -> list[Entry]:
    """Deal whole hands, the games taking turns."""
    return [Entry(item=Item.of_hand(deal_hand(one, hand_kind, rng))) for one in islice(cycle(room.by_game), count)]


def audition_hands(room: Room, count: int, rng: Random) -> list[Item]:
    """Deal an audition's hands, the games taking turns."""

    def deal(with_one_game: Room, hand_kind: str) -> Item:
        try:
            return Item.of_hand(deal_hand(with_one_game, hand_kind, rng))
        except Refusal:
            return Item.of_hand(deal_hand(with_one_game, "showdown", rng))

    return list(islice(map(deal, cycle(room.by_game), cycle(_AUDITION_HAND_KINDS)), count))


def replacement(item: Item, room: Room, lessons: tuple[str, ...], rng: Random) -> Item:
    """Deal an item like this one under the room's rulebook, or the nearest that a changed rulebook allows."""
    try:
        return _like(item, room, lessons, rng)
    except Refusal:
        if item.whole or item.rules == room.rules:
            raise
    asked = item.question()
    same_game = Selection(room.with_games(*asked.room.games), level=asked.level)
    with suppress(Refusal):
        return section(replace(same_game, skills=(asked.skill.id,)), 1, rng)[0].item
    return section(same_game, 1, rng)[0].item


def other_deal(item: Item, room: Room, lessons: tuple[str, ...], rng: Random) -> Item:
    """Deal an item's equivalent for another trainee or paper version, under the item's own rulebook."""
    with suppress(Refusal):
        return _like(item, room.under(item.rules), lessons, rng)
    # An item from before the set's table was changed may not fit the new one.
    with suppress(Refusal):
        return _like(item, item.question().room, (), rng)
    return item


def _like(item: Item, room: Room, lessons: tuple[str, ...], rng: Random) -> Item:
    asked = item.question()
    room = room.with_games(*asked.room.games)
    if item.whole:
        return Item.of_hand(deal_hand(room, item.hand_kind, rng))
    taught = taught_in(lessons, room.rules)
    for _ in range(TRIES if taught.allows(asked) else 1):
        if taught.allows(again := equivalent(asked, rng, room)):
            break
    return Item.of(again)
