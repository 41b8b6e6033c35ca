"""Simulated players. They bet by a rough sense of their cards, and never fold with no bet to face."""

from collections.abc import Sequence
from random import Random

from ...engine import ACE, Action, Card, Game, Hand, Player, betting, unsettled

# At spread limit, the share of wagers that are the maximum before any are drawn at random.
BETS_THE_MAXIMUM = 0.35


def bets_made(hand: Hand) -> int:
    """How many bets and raises the players have chosen to make in this round. A bare bring-in is none."""
    return max(hand.round.full_wagers - hand.round.opened_for_minimum, 0)


def whole_wager(hand: Hand, player: Player) -> int | None:
    """The total that adds one whole bet: the smaller size at fixed limit, and the maximum at a spread."""
    totals = unsettled.settled_totals(hand, player)
    return totals[-1 if hand.table.is_spread else 0] if totals else None


def any_wager(hand: Hand, player: Player, rng: Random) -> int | None:
    """The total of an ordinary wager: one whole bet at fixed limit, and any amount at a spread."""
    totals = unsettled.settled_totals(hand, player)
    return rng.choice(totals) if totals and hand.table.is_spread else whole_wager(hand, player)


def strength(game: Game, cards: Sequence[Card]) -> float:
    """Rate cards: about 0.2 for a hand to throw away, 0.5 for one to play, and 0.8 for one to raise with."""
    ranks, count = {card.rank for card in cards}, len(cards)
    high = low = 0.0
    if "high" in game.sides:
        suits = [card.suit for card in cards]
        suited = max(map(suits.count, suits))
        high = 0.3 * (count - len(ranks)) + 0.02 * max(ranks) + 0.16 * max(suited - 2, 0) - 0.07 * (count - 3)
    if "low" in game.sides:
        small = sum([rank <= 8 or rank == ACE for rank in ranks])
        low = 0.75 - 0.3 * max(min(count, 5) - small, 0) + 0.03 * max(count - 3, 0)
    return max(high, low)


def wants_out(hand: Hand, player: Player, merit: float, rng: Random) -> bool:
    """Whether the player would fold. Weak hands go early; by the last streets the pot is too big to leave lightly."""
    rounds_played = hand.street - hand.table.game.first_street
    bar = 0.34 + 0.09 * bets_made(hand) - 0.06 * rounds_played
    return betting.to_call(hand, player) > 0 and merit + rng.uniform(-0.15, 0.15) < bar


def act(hand: Hand, player: Player, merit: float, rng: Random, *, leaving: bool, must_wager: bool) -> Action:
    bringing_in = betting.must_bring_in(hand, player)
    if leaving and not bringing_in:
        return Action("fold" if betting.to_call(hand, player) else "call", player.seat)
    made = bets_made(hand)
    eagerness = (merit - 0.15) / (1 + 3 * made * made + 2 * made + 6 * bringing_in)
    keen = must_wager or (not leaving and rng.random() < eagerness)
    if keen and (totals := unsettled.settled_totals(hand, player)):
        # A wager that has to be made is there to put a short stack all-in, or to give a reason to fold.
        is_the_most = hand.table.is_spread and (must_wager or rng.random() < BETS_THE_MAXIMUM)
        return Action("wager", player.seat, totals[-1] if is_the_most else rng.choice(totals))
    return Action("post" if bringing_in else "call", player.seat)
