"""What the seat to act may call and wager, as an answer."""

from ....engine import Hand, Player, betting
from ...answers.wager import CallAndRaise


def player_to_act(hand: Hand) -> Player:
    return hand.player(hand.to_act or 0)


def legal_totals(hand: Hand) -> list[int]:
    """The totals that an answer gives: all that may be wagered, or of a spread the least and the most."""
    totals = betting.wager_totals(hand, player_to_act(hand))
    return sorted({*totals[:1], *totals[-1:]})


def raising_to(hand: Hand, *totals: int) -> CallAndRaise:
    player = player_to_act(hand)
    within_stack = {min(total, player.bet + player.stack) for total in totals}
    return CallAndRaise(betting.to_call(hand, player), tuple(sorted(within_stack)))
