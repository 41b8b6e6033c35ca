"""A shuffled deck from which chosen cards can be pulled, to stack a deal."""

from collections.abc import Callable, Iterable
from random import Random

from ...engine import ACE, DECK, LOW_ACE, Action, Card, Hand, apply


class DeadEnd(Exception):
    """This deal cannot reach the spot that it was meant to. The generator deals again."""


class Deck:
    def __init__(self, rng: Random) -> None:
        self.cards = rng.sample(DECK, len(DECK))

    def draw(self, wanted: Callable[[Card], object] = bool) -> Card:
        for card in self.cards:
            if wanted(card):
                self.cards.remove(card)
                return card
        raise DeadEnd

    def of_rank(self, rank: int, suit: int | None = None) -> Card:
        rank = ACE if rank == LOW_ACE else rank
        return self.draw(lambda card: card.rank == rank and suit in (None, card.suit))

    def of_ranks(self, ranks: Iterable[int], suit: int | None = None) -> list[Card]:
        return [self.of_rank(rank, suit) for rank in ranks]

    def best_of(self, count: int, merit: Callable[[Card], float]) -> Card:
        """Take the best of the top cards; the others go to the bottom."""
        if not self.cards:
            raise DeadEnd
        top = self.cards[:count]
        best = max(top, key=merit)
        top.remove(best)
        self.cards = self.cards[count:] + top
        return best


def dealt_on(hand: Hand, rng: Random) -> Hand:
    """A hand that stops before a street of upcards, dealt on until someone must act or no card is due."""
    if not 0 < hand.street < 6:
        return hand
    stub = [card for card in Deck(rng).cards if card not in hand.seen]
    while hand.due:
        hand = apply(hand, Action("deal", hand.due[0], cards=(stub.pop(),)))
    return hand
