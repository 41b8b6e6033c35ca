"""Showdowns that are close."""

from collections.abc import Callable, Iterator
from random import Random

from ....engine import ACE
from ...dealing.holdings import EIGHT_LOWS, Holding, Holdings, to_common_card, to_showdown
from ...toolkit import Plan, Script, Situation


def _plain(hands: Holdings) -> list[Holding]:
    if hands.game.is_low_only:
        return [hands.low(five) for five in hands.rng.sample(EIGHT_LOWS, 2)]
    return [hands.strong(), hands.strong()]


def close_kickers(hands: Holdings) -> list[Holding]:
    rng = hands.rng
    if hands.game.is_low_only:
        top = (8, rng.randint(6, 7))
        return [hands.low(five) for five in rng.sample([five for five in EIGHT_LOWS if five[:2] == top], 2)]
    shared = rng.sample(range(11, ACE + 1), 3)
    made = [shared[0], *shared] if rng.random() < 0.5 else shared[:2] * 2
    return [hands.padded([*made, kicker], range(2, 7)) for kicker in rng.sample(range(7, 10), 2)]


def three_pairs_and_two(hands: Holdings) -> list[Holding]:
    higher, other = hands.rng.randint(13, ACE), hands.rng.randint(2, 12)
    return [hands.three_pairs(), hands.padded([higher, higher, other, other], range(2, 13))]


def paired_lows(hands: Holdings) -> list[Holding]:
    """Two lows of only four ranks each. The smaller pair comes with the bigger top card."""
    small, bigger = sorted(hands.rng.sample(range(1, 5), 2))
    top = hands.rng.randint(9, 11)
    held = ((small, *hands.rng.sample(range(5, top), 2), top), (bigger, *hands.rng.sample(range(5, top), 3)))
    return [hands.deck.of_ranks([*ranks, *ranks[:3]]) for ranks in held]


def trips_twice(hands: Holdings) -> list[Holding]:
    return [hands.two_trips(), hands.straight(hands.rng.randint(11, ACE))]


def wheel_and_straight(hands: Holdings) -> list[Holding]:
    return [hands.wheel(), hands.straight(hands.rng.randint(10, 13))]


def deal_close_hands(
    plan: Plan, rng: Random, *, rivals: Callable[[Holdings], list[Holding]] = _plain, alone: bool = False
) -> Iterator[Situation]:
    """Take two rivals to the showdown; with a third hand, unless they must be `alone`."""
    script = Script(plan.room, rng, fewest=3 if plan.room.seats(3) else 2)
    hands = Holdings(script.deck, rng, plan.room.game)
    deep = rivals(hands)
    if len(script.seats) > 2 and not alone:
        with_a_low = hands.game.is_split and rng.random() < 0.6
        deep.append(hands.eight_low() if with_a_low else hands.beaten())
    yield Situation(to_showdown(script, deep))


def deal_eight_hands(plan: Plan, rng: Random) -> Iterator[Situation]:
    yield Situation(to_common_card(plan.room, rng))
