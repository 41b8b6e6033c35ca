"""Whole hands stacked for a showdown, and the hand that takes them there."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from ...cardroom.room import Room
from ...engine import ACE, LOW_ACE, READERS, Card, Game, Hand
from .deck import DeadEnd, Deck
from .players import strength
from .script import Script

Holding = list[Card]
Five = tuple[int, ...]


def lows(top: int) -> list[Five]:
    """Every unpaired low up to this rank, best first, each from its highest card down."""
    return sorted(combinations(range(top, 0, -1), 5))


EIGHT_LOWS = lows(8)
NINE_LOWS = lows(9)[len(EIGHT_LOWS) :]
_BIG_RANKS = range(9, 14)


class Holdings:
    def __init__(self, deck: Deck, rng: Random, game: Game) -> None:
        self.deck, self.rng, self.game = deck, rng, game

    def low(self, five: Five) -> Holding:
        """This low, with other cards that do not better it."""
        return self.padded(five, [rank for rank in range(2, 14) if rank > max(*five, 9)])

    def eight_low(self) -> Holding:
        """Any low of eight or better."""
        return self.low(self.rng.choice(EIGHT_LOWS))

    def nine_low(self) -> Holding:
        return self.low(self.rng.choice(NINE_LOWS))

    def winner(self) -> Holding:
        """A hand that beats those of `beaten`, on the game's first side."""
        return self.eight_low() if self.game.is_low_only else self.strong()

    def strong(self) -> Holding:
        """A hand of two pair or better, and never a low."""
        rng = self.rng
        big, other = rng.choice(_BIG_RANKS), rng.randint(2, 8)
        shapes = ("two pair", "two pair", "trips", "straight", "flush", "full house")
        match rng.choice(shapes if self.game.last_street == 7 else shapes[:3]):
            case "two pair":
                return self.padded([big, big, other, other], range(2, ACE + 1))
            case "trips":
                return self.padded([big] * 3, range(2, ACE + 1))
            case "straight":
                return self.straight(rng.randint(11, ACE))
            case "flush":
                ranks = rng.sample(_BIG_RANKS, 3) + rng.sample(range(2, 9), 2)
                return self._filled(self.deck.of_ranks(ranks, rng.randrange(4)), range(2, ACE + 1))
            case _:
                return self.padded([*[big, other] * 2, rng.choice((big, other))], range(2, ACE + 1))

    def straight(self, top: int) -> Holding:
        return self.padded(range(top - 4, top + 1), range(2, top - 5))

    def beaten(self) -> Holding:
        """A hand that pays off: one pair, or a rough low. It has no eight or nine low."""
        if self.game.is_low_only:
            return self.low((self.rng.randint(10, 11), *self.rng.sample(range(LOW_ACE, 10), 4)))
        pair = self.rng.randint(7, ACE)
        big = self.rng.sample([rank for rank in range(10, 14) if rank != pair], 2 if self.game.last_street == 7 else 1)
        return self.padded([pair, pair, *big], range(2, 10))

    def paired_low(self) -> Holding:
        """A hand with five small cards, but only four ranks among them."""
        four = self.rng.sample(range(LOW_ACE, 8), 4)
        return self.padded([*four, self.rng.choice(four)], range(10, 14))

    def three_pairs(self) -> Holding:
        """Three pairs, with a single card that outranks the third."""
        third, *others = sorted(self.rng.sample(range(2, 13), 4))
        single = others.pop(self.rng.randrange(3))
        return self.deck.of_ranks([*[third, *others] * 2, single])

    def two_trips(self) -> Holding:
        return self.padded(self.rng.sample(range(2, 11), 2) * 3, range(2, ACE + 1))

    def wheel(self) -> Holding:
        return self.padded((ACE, 2, 3, 4, 5), range(7, 14))

    def twins(self) -> list[Holding]:
        """Two hands of the same value, which the game's first side is won with."""
        rng = self.rng
        if self.game.is_low_only:
            return self.twin_lows()
        if self.game.last_street == 7 and rng.random() < 0.5:
            top = rng.randint(11, ACE)
            return [self.straight(top), self.straight(top)]
        pair, second, kicker = rng.sample(range(9, ACE + 1), 3)
        return [self.padded([pair, pair, second, second, kicker], range(2, 9)) for _ in range(2)]

    def twin_lows(self, aces: bool = True) -> list[Holding]:
        five = self.rng.choice([five for five in EIGHT_LOWS if aces or LOW_ACE not in five])
        return [self.low(five), self.low(five)]

    def padded(self, ranks: Sequence[int], pool: Sequence[int]) -> Holding:
        """These ranks, and for the rest of the hand unpaired cards from the pool."""
        return self._filled(self.deck.of_ranks(ranks), pool)

    def _filled(self, cards: Holding, pool: Sequence[int]) -> Holding:
        free = set(pool) - {card.rank for card in cards}
        while len(cards) < self.game.last_street:
            cards.append(self.deck.draw(lambda card: card.rank in free))
            free.remove(cards[-1].rank)
        return cards


def to_showdown(script: Script, deep: Sequence[Holding], short: Sequence[Holding] = (), in_order: int = 0) -> Hand:
    """Play these hands to the end, the short ones all-in, each a street or more after the one before.

    The first `in_order` deep hands sit in that order from the dealer's left.
    """
    game, rng = script.game, script.rng
    seats = script.cast(len(deep) + len(short))
    if len(seats) < len(deep) + len(short):
        raise DeadEnd
    seats[:in_order] = sorted(seats[:in_order])
    for seat, cards in zip(seats, [*deep, *short], strict=True):
        orders = [rng.sample(cards, len(cards)) for _ in range(3)]
        script.give(seat, max(orders, key=lambda order: strength(game, order[: game.first_street])))
    for seat, street in zip(seats[len(deep) :], sorted(rng.sample(game.streets[:-1], len(short))), strict=True):
        script.all_in_by(seat, street)
    # Five hands at the showdown leave few cards for anyone else.
    script.fold_the_rest(before=game.first_street + (1 if len(seats) > 4 else 3))
    return script.play(lambda hand: hand.street == game.last_street and hand.to_act is None)


def to_common_card(room: Room, rng: Random) -> Hand:
    """Eight hands to the showdown, with a common card that changes the winner."""
    side = room.game.sides[0]
    read, best = READERS[side], max if side == "high" else min
    for _ in range(10):
        script = Script(room, rng, fewest=8)
        held = {seat: [script.deck.draw() for _ in range(6)] for seat in script.cast(8)}
        ahead = best(held.values(), key=read)
        for card in script.deck.cards:
            if best([[*cards, card] for cards in held.values()], key=read)[:6] != ahead:
                script.common = card
                for seat, cards in held.items():
                    script.give(seat, cards)
                return script.play(lambda hand: hand.street == 7 and hand.to_act is None)
    raise DeadEnd
