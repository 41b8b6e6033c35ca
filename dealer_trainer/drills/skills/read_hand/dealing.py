"""Showdowns with one hand that is easy to misread."""

from collections.abc import Callable, Iterator
from random import Random

from ....engine import ACE
from ...dealing.holdings import EIGHT_LOWS, NINE_LOWS, Holding, Holdings, to_common_card, to_showdown
from ...misreadings import RUNS_THROUGH_THE_ACE
from ...toolkit import Plan, Script, Situation
from .facts import SeatFacts, cards_to_read, hands_to_read


def _plain(hands: Holdings) -> Holding:
    made_low = hands.game.is_low_only or ("low" in hands.game.sides and hands.rng.random() < 0.5)
    if made_low:
        return hands.low(hands.rng.choice(EIGHT_LOWS + ([] if hands.game.qualifier == 8 else NINE_LOWS)))
    return hands.rng.choice((hands.strong, hands.strong, hands.beaten))()


def through_the_ace(hands: Holdings) -> Holding:
    return hands.padded(hands.rng.choice(RUNS_THROUGH_THE_ACE), range(6, 10))


def straight_and_flush(hands: Holdings) -> Holding:
    low, suit = hands.rng.randint(5, 9), hands.rng.randrange(4)
    *run, odd = hands.rng.sample(range(low, low + 5), 5)
    cards = hands.deck.of_ranks([*run, hands.rng.randint(2, low - 2)], suit)
    return [*cards, hands.deck.of_rank(odd, (suit + 1) % 4), hands.deck.draw(lambda card: card.suit != suit)]


def paired_flush(hands: Holdings) -> Holding:
    ranks = hands.rng.sample(range(2, ACE + 1), 5)
    return hands.deck.of_ranks(ranks, hands.rng.randrange(4)) + hands.deck.of_ranks(ranks[:2])


def deal_holding(
    plan: Plan, rng: Random, *, holding: Callable[[Holdings], Holding] = _plain
) -> Iterator[Situation[SeatFacts]]:
    """Take a holding to the showdown against a beaten hand."""
    script = Script(plan.room, rng)
    hands = Holdings(script.deck, rng, plan.room.game)
    cards = holding(hands)
    hand = to_showdown(script, [cards, hands.beaten()])
    yield from (one for one in hands_to_read(hand) if cards[0] in cards_to_read(one))


def deal_any_of_eight(plan: Plan, rng: Random) -> Iterator[Situation[SeatFacts]]:
    """Take eight hands to a showdown with a common card."""
    yield from rng.sample(hands_to_read(to_common_card(plan.room, rng)), 8)
