"""Wrong ways to read one player's cards, which the showdown skills share. None means the habit changes nothing."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from ..engine import ACE, Cards
from ..engine.ranking import Category, Value, by_groups, high_value, low_value, qualifies

RUNS_THROUGH_THE_ACE = ((11, 12, 13, ACE, 2), (12, 13, ACE, 2, 3), (13, ACE, 2, 3, 4))


class Reading(NamedTuple):
    category: Category
    five: Cards


def pairs_only(cards: Cards) -> Reading:
    """The best hand that is neither a straight nor a flush."""
    five = max(combinations(cards, 5), key=lambda five: by_groups([card.rank for card in five]))
    return Reading(by_groups([card.rank for card in five]).category, five)


def groups_of(cards: Cards, size: int) -> list[int]:
    """The ranks held exactly this many times, highest first."""
    return sorted((rank for rank, count in Counter(card.rank for card in cards).items() if count == size), reverse=True)


def is_wheel(value: Value) -> bool:
    return value.category is Category.STRAIGHT and value.ranks[0] == 5


def one_of_each(cards: Cards, ranks: tuple[int, ...]) -> Cards | None:
    by_rank = {card.rank: card for card in cards}
    return tuple(by_rank[rank] for rank in ranks) if all(rank in by_rank for rank in ranks) else None


def round_the_corner(cards: Cards) -> Reading | None:
    for ranks in RUNS_THROUGH_THE_ACE:
        if (five := one_of_each(cards, ranks)) and high_value(cards).category < Category.STRAIGHT:
            return Reading(Category.STRAIGHT, five)
    return None


def nine_qualifies(cards: Cards, qualifier: int | None) -> Value | None:
    return low if qualifies(low := low_value(cards), 9) else None


def pairs_unseen(cards: Cards, qualifier: int | None) -> Value | None:
    # A dealer who has five different small cards in front of them reads those.
    if qualifies(low := low_value(cards), qualifier or 8):
        return low
    low = Value(Category.HIGH_CARD, tuple(sorted(card.low_rank for card in cards)[4::-1]))
    return low if qualifies(low, qualifier) else None
