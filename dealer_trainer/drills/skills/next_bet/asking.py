"""The answers offered in the box to a player who asks how much."""

from collections.abc import Iterable
from itertools import product

from ....engine import Hand
from ...answers.wager import CallAndRaise
from .dealing import has_next_bet


def is_worth_asking(hand: Hand) -> bool:
    """Whether the call is not simply the one bet in sight: the seat has chips in already, or faces a raise."""
    # At spread limit a bare bring-in is the round's bet, but how far it may be raised is not settled.
    if not has_next_bet(hand) or not hand.round.base or hand.round.opened_for_minimum:
        return False
    player = hand.player(hand.to_act or 0)
    return player.bet + player.stack > hand.round.price and (player.bet > 0 or hand.round.full_wagers > 1)


def answers_to_offer(hand: Hand, key: CallAndRaise, mistakes: Iterable[CallAndRaise]) -> tuple[CallAndRaise, ...]:
    """Two calls by two raises, so that no figure comes more often than its rival."""
    price, unit, stakes = hand.round.price, hand.round.unit, hand.table.stakes
    # The chips that are in forgotten, or else the last raise.
    other_call = price if hand.player(hand.to_act or 0).bet else max(price - unit, price // 2)
    if hand.table.is_spread:
        most = price + stakes.whole_bet(hand.table.game, hand.street)
        others: list[tuple[int, ...]] = [(price + 1, most), (price + unit, most + 1)]
    else:
        other_limit = stakes.small_bet + stakes.big_bet - unit
        others = [(price + other_limit,), (price + 2 * unit,), (price + unit,)]
    raises = [*(one.raise_to for one in mistakes), *others]
    other_raise = next(totals for totals in raises if totals != key.raise_to and min(totals, default=price + 1) > price)
    pairs = product(sorted((key.call, other_call)), sorted((key.raise_to, other_raise)))
    return tuple(CallAndRaise(*pair) for pair in pairs)
