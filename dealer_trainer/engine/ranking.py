"""How high hands, low hands and boards rank."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple

from .cards import ACE, LOW_ACE, Card, Cards


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8


STRAIGHTS_AND_FLUSHES = (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)


class Value(NamedTuple):
    """What a hand or a board is worth: the greater wins high, the lesser wins low.

    Ranks are in the order they are compared.
    """

    category: Category
    ranks: tuple[int, ...]


Reader = Callable[[Sequence[Card]], Value]

# By the size of the largest group, and whether another pair goes with it.
_CATEGORIES = {
    (1, False): Category.HIGH_CARD,
    (2, False): Category.PAIR,
    (2, True): Category.TWO_PAIR,
    (3, False): Category.TRIPS,
    (3, True): Category.FULL_HOUSE,
    (4, False): Category.QUADS,
}


def by_groups(ranks: Sequence[int]) -> Value:
    """Value up to five ranks by their pairs and kickers alone."""
    ordered = sorted(ranks, reverse=True)
    ordered.sort(key=ranks.count, reverse=True)
    largest = ranks.count(ordered[0])
    second_pair = len(ordered) > largest + 1 and ordered[largest] == ordered[largest + 1]
    return Value(_CATEGORIES[largest, second_pair], tuple(ordered))


def board_value(cards: Iterable[Card], ace_low: bool) -> Value:
    """Value upcards to decide who starts. Straights and flushes never count on a board."""
    return _board_value(tuple(sorted([card.low_rank if ace_low else card.rank for card in cards])))


# There are only a few thousand boards, and every street reads them all.
_board_value = cache(by_groups)


def high_value(cards: Sequence[Card]) -> Value:
    """The best high hand in five to seven cards."""
    suits = [card.suit for card in cards]
    suit = max(range(4), key=suits.count)
    # Seven cards cannot hold both a flush or straight and a full house or quads.
    if suits.count(suit) >= 5:
        suited = sorted((card.rank for card in cards if card.suit == suit), reverse=True)
        if run := _straight(suited):
            return Value(Category.STRAIGHT_FLUSH, run)
        return Value(Category.FLUSH, tuple(suited[:5]))
    ranks = sorted((card.rank for card in cards), reverse=True)
    if run := _straight(ranks):
        return Value(Category.STRAIGHT, run)
    grouped = sorted(ranks, key=ranks.count, reverse=True)
    if ranks.count(grouped[0]) == 3 and grouped[3] == grouped[4]:
        return by_groups(grouped[:5])
    # The fifth card is the best one left, even out of a third pair.
    return by_groups([*grouped[:4], max(grouped[4:])])


def low_value(cards: Sequence[Card]) -> Value:
    """The best low hand in five to seven cards: ace low, straights and flushes ignored."""
    ranks = sorted(card.low_rank for card in cards)
    distinct = sorted(set(ranks))
    if len(distinct) >= 5:
        return Value(Category.HIGH_CARD, tuple(distinct[4::-1]))
    return min(by_groups(five) for five in set(combinations(ranks, 5)))


def qualifies(low: Value, qualifier: int | None) -> bool:
    return qualifier is None or (low.category is Category.HIGH_CARD and low.ranks[0] <= qualifier)


def playing_fives(cards: Sequence[Card], read: Reader) -> list[Cards]:
    """Every choice of five cards that makes the hand, each in the order it is read out."""
    value = read(cards)
    place = {ACE if rank == LOW_ACE else rank: index for index, rank in enumerate(value.ranks)}
    candidates = sorted((card for card in cards if card.rank in place), key=lambda card: place[card.rank])
    return [five for five in combinations(candidates, 5) if read(five) == value]


def best_five(cards: Sequence[Card], read: Reader) -> Cards:
    """One choice of five cards that makes the hand. It is always the same one, so that key and highlight agree."""
    return playing_fives(cards, read)[-1]


def _straight(ranks: Sequence[int]) -> tuple[int, ...]:
    distinct = sorted(set(ranks), reverse=True)
    if distinct[0] == ACE:
        distinct.append(LOW_ACE)
    for start in range(len(distinct) - 4):
        if distinct[start] - distinct[start + 4] == 4:
            return tuple(distinct[start : start + 5])
    return ()
