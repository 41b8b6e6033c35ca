"""Choosing the wrong answers to offer, so that no place, length or wording points to the right one."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import combinations, islice
from random import Random
from typing import TypeVar

Offered = TypeVar("Offered", bound=Hashable)

OFFERED = 4
_MOST_TRIED = 120


def offer(
    key: Offered, traps: Iterable[Offered], others: Iterable[Offered], label: Callable[[Offered], str], rng: Random
) -> tuple[Offered, ...]:
    """The key, each trap's answer and enough of the `others`, shuffled.

    The others are chosen so that every first word comes equally often; and then so that the key's rank by length comes
    nearest to one drawn at random.
    """
    needed = list(dict.fromkeys([key, *traps]))
    pool = [one for one in dict.fromkeys(others) if one not in needed]
    rng.shuffle(pool)
    labels, rank = {one: label(one) for one in (*needed, *pool)}, rng.randrange(OFFERED)
    size = len(labels[key])

    def telling(fillers: tuple[Offered, ...]) -> tuple[bool, float]:
        shown = [labels[one] for one in (*needed, *fillers)]
        uneven = len(set(Counter(text.partition(" ")[0].rstrip(",") for text in shown).values())) > 1
        return uneven, abs(sum((len(text) < size) + (len(text) == size) / 2 for text in shown[1:]) - rank)

    tried = islice(combinations(pool, min(max(OFFERED - len(needed), 0), len(pool))), _MOST_TRIED)
    chosen = [*needed, *min(tried, key=telling)]
    return tuple(rng.sample(chosen, len(chosen)))
