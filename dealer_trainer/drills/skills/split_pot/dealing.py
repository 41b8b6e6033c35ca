"""Showdowns whose pots are easy to award wrongly."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Literal

from ....cardroom.room import Room
from ....engine import LOW_ACE, Side, showdown
from ...dealing.holdings import EIGHT_LOWS, NINE_LOWS, Holding, Holdings, to_showdown
from ...toolkit import ChipFacts, Plan, Script, Situation

# The hands that stay to the end with chips, and those that go all-in.
Scene = tuple[list[Holding], list[Holding]]


def _table_for(plan: Plan, rng: Random, *, wants_odd: bool) -> Room:
    """Choose a table whose antes suit the plan, since antes are what mostly makes a pot odd."""
    room = plan.room
    for _ in range(12):
        stakes, size = room.draw_stakes(rng), room.draw_size(rng, 4)
        if (plan.trap and not wants_odd) or (stakes.ante * size % 2 == wants_odd and stakes.small_bet % 2 == 0):
            break
    return replace(room, only_stakes=stakes, players=size)


def _plain(hands: Holdings) -> Scene:
    if hands.game.is_low_only:
        five = hands.rng.choice(EIGHT_LOWS)
        return [hands.low(five), hands.low((9, *five[1:]))], []
    if hands.game.is_split and hands.rng.random() < 0.75:
        return one_each_way(hands)
    return [hands.strong(), hands.rng.choice((hands.strong, hands.beaten))()], []


def one_each_way(hands: Holdings) -> Scene:
    return [hands.strong(), hands.eight_low()], []


def high_and_nine_low(hands: Holdings) -> Scene:
    return [hands.strong(), hands.nine_low()], []


def with_paired_low(hands: Holdings) -> Scene:
    if hands.game.qualifier:
        return [hands.strong(), hands.paired_low()], []
    return _with_a_high(hands, [hands.low(hands.rng.choice(EIGHT_LOWS[-20:] + NINE_LOWS)), hands.paired_low()])


def close_lows(hands: Holdings) -> Scene:
    better = hands.rng.choice([five for five in EIGHT_LOWS[:-5] if LOW_ACE not in five])
    worse = hands.rng.choice([five for five in EIGHT_LOWS if five > better and LOW_ACE in five][:8])
    return _with_a_high(hands, [hands.low(better), hands.low(worse)])


def _with_a_high(hands: Holdings, lows: list[Holding]) -> Scene:
    return ([*lows, hands.strong()] if hands.game.is_split and hands.rng.random() < 0.7 else lows), []


def quartered(hands: Holdings) -> Scene:
    if hands.rng.random() < 0.25:
        return [*hands.twins(), hands.eight_low()], []
    return _with_a_high(hands, hands.twin_lows())


def odd_tie(hands: Holdings) -> Scene:
    """Tied hands that may share an odd chip. A tied low has no ace, so that how the ace is read cannot matter."""
    if "low" not in hands.game.sides:
        return hands.twins(), []
    lows = hands.twin_lows(aces=False)
    return (lows if hands.game.is_low_only else [*lows, hands.strong()]), []


def _seat_odd_chip_winner_last(room: Room, deep: list[Holding]) -> None:
    """Seat the tied hand that claims the odd chip after the other, where a ruling by seat misses it."""
    side: Side = room.game.sides[-1]
    deep[:2] = sorted(
        deep[:2],
        key=lambda cards: showdown.odd_chip_card(room.rules, side, tuple(cards), None, side == "low"),
        reverse=showdown.lowest_card_claims(room.rules, side),
    )


def tied_hands(hands: Holdings) -> Scene:
    return hands.twins(), []


def best_hand_all_in(hands: Holdings) -> Scene:
    if hands.game.is_split and hands.rng.random() < 0.5:
        better, worse = sorted(hands.rng.sample(EIGHT_LOWS, 2))
        return [hands.strong(), hands.low(worse)], [hands.low(better)]
    return [hands.beaten(), hands.beaten()], [hands.winner()]


def only_low_all_in(hands: Holdings) -> Scene:
    return [hands.strong(), hands.beaten()], [hands.eight_low()]


def deal_showdown(
    plan: Plan, rng: Random, *, scene: Callable[[Holdings], Scene] = _plain, odd: Literal["", "half", "seat"] = ""
) -> Iterator[Situation[ChipFacts]]:
    """Take a scene's hands to the showdown. `odd` wants an odd chip between the halves, or between two seats."""
    script = Script(_table_for(plan, rng, wants_odd=bool(odd)), rng)
    hands = Holdings(script.deck, rng, plan.room.game)
    deep, short = scene(hands)
    if odd == "seat":
        _seat_odd_chip_winner_last(plan.room, deep)
    spare_seats = min(len(script.seats), 5) - len(deep) - len(short)
    if spare_seats > 0 and plan.trap and not plan.trap.basic and rng.random() < 0.3:
        short = [*short, hands.beaten()]
        spare_seats -= 1
    if spare_seats > 0 and len(deep) + len(short) < 4 and rng.random() < 0.5:
        deep = [*deep, hands.beaten()]
    hand = to_showdown(script, deep, short, in_order=2 if odd == "seat" else 0)
    yield Situation(hand, ChipFacts(counted=plan.level == 3))
