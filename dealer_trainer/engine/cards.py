"""Cards. They sort by rank, ace high, then by suit: clubs, diamonds, hearts, spades."""

from typing import NamedTuple

RANKS = "23456789TJQKA"
SUITS = "cdhs"
ACE = 14
LOW_ACE = 1


class Card(NamedTuple):
    rank: int
    suit: int

    def __repr__(self) -> str:
        return RANKS[self.rank - 2] + SUITS[self.suit]

    @property
    def low_rank(self) -> int:
        return LOW_ACE if self.rank == ACE else self.rank

    def order(self, ace_low: bool) -> tuple[int, int]:
        """The card's sort key, rank then suit: the order of the bring-in and of every tie-break by suit."""
        return (self.low_rank, self.suit) if ace_low else self


Cards = tuple[Card, ...]
# None stands for a card that a recorded hand leaves unknown.
DealtCards = tuple[Card | None, ...]

DECK: Cards = tuple(Card(rank, suit) for rank in range(2, ACE + 1) for suit in range(4))
