"""Whose hand is to be read."""

from dataclasses import dataclass

from ....engine import Cards, Hand, showdown
from ...toolkit import Facts, Situation


@dataclass(frozen=True, kw_only=True)
class SeatFacts(Facts):
    seat: int


def hands_to_read(hand: Hand) -> list[Situation[SeatFacts]]:
    if not showdown.readable(hand):
        return []
    return [Situation(hand, SeatFacts(seat=player.seat)) for player in hand.still_in]


def cards_to_read(situation: Situation[SeatFacts]) -> Cards:
    return situation.hand.showdown_cards(situation.facts.seat)
