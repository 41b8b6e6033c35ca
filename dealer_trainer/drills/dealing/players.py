"""Simulated players. They bet by a rough sense of their cards, and never fold with no bet to face."""

from collections.abc import Sequence
from random import Random

from ...engine import ACE, Action, Card, Game, Hand, Player, betting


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
    bar = 0.34 + 0.09 * hand.round.full_wagers - 0.06 * rounds_played
    return betting.to_call(hand, player) > 0 and merit + rng.uniform(-0.15, 0.15) < bar


def act(hand: Hand, player: Player, merit: float, rng: Random, *, leaving: bool, must_wager: bool) -> Action:
    bringing_in = betting.must_bring_in(hand, player)
    if leaving and not bringing_in:
        return Action("fold" if betting.to_call(hand, player) else "call", player.seat)
    made = hand.round.full_wagers
    eagerness = (merit - 0.15) / (1 + 3 * made * made + 2 * made + 6 * bringing_in)
    keen = must_wager or (not leaving and rng.random() < eagerness)
    if keen and (totals := betting.wager_totals(hand, player)):
        return Action("wager", player.seat, rng.choice(totals))
    return Action("post" if bringing_in else "call", player.seat)
