"""Upcards stacked so that one board is best and another looks it."""

from collections.abc import Sequence
from random import Random

from ....engine import ACE, LOW_ACE, Card
from ....engine.ranking import board_value, by_groups
from ...toolkit import DeadEnd, Deck

Board = list[Card]
# The best board, then its decoy.
Pair = tuple[Board, Board]


class Boards:
    """Deals boards of one size to a pattern. Ranks are the game's own here: the ace is 1 when boards rank low."""

    def __init__(self, deck: Deck, rng: Random, size: int, low: bool) -> None:
        self.deck, self.rng, self.size, self.low = deck, rng, size, low

    def plain(self, count: int) -> list[Board]:
        """Boards with no trap: the first is best however it is read."""
        rng, size = self.rng, self.size
        if self.low:
            top = rng.randint(size + 3, 9)
            best = [2 if size > 2 else rng.randint(2, 3), *self._ranks(4, top - 1, size - 2), top]
            others = [[*self._ranks(4, 10, size - 1), rng.randint(top + 1, 13)] for _ in range(count - 1)]
            others = [ranks for ranks in others if len(set(ranks)) == size]
        else:
            top = rng.randint(10, ACE)
            lead = [top] * rng.choice((1, 1, 2))
            best = lead + self._ranks(2, top - 1, size - len(lead))
            others = [self._ranks(2, top - 1, size) for _ in range(count - 1)]
        return [self._dealt(ranks) for ranks in (best, *others)]

    def any(self) -> Board:
        """A board that a player might stay in with: low boards run small."""
        pool = range(LOW_ACE, 13) if self.low else range(2, ACE + 1)
        ranks = self.rng.sample(pool, self.size)
        if self.rng.random() < 0.06 * self.size:
            ranks[-1] = ranks[0]
        return self._dealt(ranks)

    def unpaired(self) -> Board:
        left = sorted({card.rank for card in self.deck.cards[: 3 * self.size]})
        if len(left) < self.size:
            raise DeadEnd
        return self._dealt(self.rng.sample(left, self.size))

    def worse_than(self, best: Board, count: int) -> list[Board]:
        """Up to `count` boards that `best` beats."""
        bar = board_value(best, self.low)
        found: list[Board] = []
        for _ in range(4 * count):
            ranks = self._ranks(*((LOW_ACE, 13) if self.low else (2, ACE)), self.size)
            if len(found) < count and (by_groups(ranks) > bar if self.low else by_groups(ranks) < bar):
                try:
                    found.append(self._dealt(ranks))
                except DeadEnd:
                    break
        return found

    def best_card_elsewhere(self) -> Pair:
        if self.low:
            top = self.rng.randint(self.size + 3, 9)
            best = [*self._ranks(3, top - 1, self.size - 1), top]
            return self._both(best, [2, *self._ranks(3, top, self.size - 2), self.rng.randint(top + 1, 12)])
        top = self.rng.randint(12, ACE)
        pair, *kickers = self._ranks(2, top - 1, self.size - 1)
        return self._both([pair, pair, *kickers], [top, *self._ranks(6, top - 1, self.size - 1)])

    def kicker(self) -> Pair:
        """Two boards that are the same but for one card, which is not the lead."""
        paired = not self.low and self.size > 2 and self.rng.random() < 0.4
        top = self.rng.randint(7, 10) if self.low else self.rng.randint(9 if paired else 12, ACE)
        lead = [top] * (1 + paired)
        one, other, *shared = self._ranks(2, top - 1, self.size - len(lead) + 1)
        better, worse = sorted((one, other), reverse=not self.low)
        return self._both([*lead, *shared, better], [*lead, *shared, worse])

    def draw(self) -> Pair:
        """Two boards, one of them a draw. High, the draw is the decoy; low, it is the best board, and looks spoiled."""
        if self.rng.random() < 0.5:
            start = self.rng.randint(2, 9 - self.size) if self.low else self.rng.randint(4, 13 - self.size)
            drawing = self._dealt(range(start, start + self.size))
        else:
            drawing = self._dealt(self._ranks(2, 8 if self.low else 12, self.size), self.rng.randrange(4))
        top = max(card.rank for card in drawing)
        above = self.rng.randint(top + 1, top + 2 if self.low else ACE)
        other = self._dealt([above, *self._ranks(2, above - 1, self.size - 1)])
        return (drawing, other) if self.low else (other, drawing)

    def small_pair(self) -> Pair:
        top = self.rng.randint(8, 12)
        pair, *kickers = self._ranks(LOW_ACE, 7, self.size - 1)
        return self._both([*self._ranks(2, top - 1, self.size - 1), top], [pair, pair, *kickers])

    def low_ace(self) -> Pair:
        top = self.rng.randint(self.size + 2, 9)
        best = [LOW_ACE, *self._ranks(2, top - 1, self.size - 2), top]
        return self._both(best, [*self._ranks(2, top, self.size - 1), self.rng.randint(top + 1, 11)])

    def tied(self) -> list[Board]:
        """Two boards of the same ranks. The one with the lesser top card by suit comes first."""
        top = self.rng.randint(self.size + 2, 9) if self.low else self.rng.randint(11, ACE)
        ranks = [top, *self._ranks(2, top - 1, self.size - 1)]
        return sorted(self._both(ranks, ranks), key=max)

    def _ranks(self, lowest: int, highest: int, count: int) -> list[int]:
        return self.rng.sample(range(lowest, highest + 1), count)

    def _both(self, best: Sequence[int], decoy: Sequence[int]) -> Pair:
        return self._dealt(best), self._dealt(decoy)

    def _dealt(self, ranks: Sequence[int], suit: int | None = None) -> Board:
        board = self.deck.of_ranks(self.rng.sample(ranks, len(ranks)), suit)
        if self.low and board[0].low_rank > 8:
            # Nobody plays for low from a big door card.
            board.sort(key=lambda card: card.low_rank > 8)
        return board
