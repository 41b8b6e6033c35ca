"""What the pots are cut from, and when there is a side pot to cut."""

from dataclasses import dataclass

from ....engine import Hand
from ....engine.pots import pots
from ...in_front import bets_to_tap, pots_in_the_middle
from ...toolkit import ChipFacts, Situation


@dataclass(frozen=True, kw_only=True)
class CutFacts(ChipFacts):
    # Whether pots are cut from the round's bets. Only stored questions have it false, and give each seat's total.
    in_front: bool = False


def has_side_pot(hand: Hand) -> bool:
    return hand.round_closing and len(hand.still_in) > 1 and len(pots(hand)) > 1


def has_bet_to_tap(situation: Situation[CutFacts]) -> bool:
    """Whether a round has ended, among two or more, with a bet that goes back in part or closes a pot."""
    hand = situation.hand
    return hand.round_closing and len(hand.still_in) > 1 and bool(bets_to_tap(situation.in_front))


def bets_to_cut(hand: Hand, counted: bool = False) -> list[Situation[CutFacts]]:
    """The situation of a round that has just ended, if its bets open a side pot."""
    if not has_side_pot(hand):
        return []
    situation = Situation(hand, CutFacts(in_front=True, counted=counted))
    return [situation] if len(pots(hand)) > len(pots_in_the_middle(situation.in_front)) else []
