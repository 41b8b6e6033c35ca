"""Seeded samples against two libraries that share no code with ours."""

import warnings
from itertools import pairwise
from random import Random

import pytest
from phevaluator import evaluate_cards
from pokerkit import EightOrBetterLowHand, HandHistory, RegularLowHand

from dealer_trainer.engine import showdown
from dealer_trainer.engine.cards import DECK
from dealer_trainer.engine.games import GAMES
from dealer_trainer.engine.hand import Action
from dealer_trainer.engine.play import apply
from dealer_trainer.engine.ranking import Category, high_value, low_value, playing_fives, qualifies
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.structures import Stakes
from dealer_trainer.engine.table import Table
from dealer_trainer.formats.cards import write_cards
from dealer_trainer.formats.phh import write_hand
from tests.random_hands import played_out

pytestmark = pytest.mark.slow


def samples(count, size):
    """Half from the whole deck, half from a few ranks, where the rare hands are."""
    rng = Random(size)
    for turn in range(count):
        ranks = rng.sample(range(2, 15), rng.randint(2, 5)) if turn % 4 == 1 else [14, 2, 3, 4, 5, 6, 7]
        if turn % 50 == 0:
            yield rng.sample([card for card in DECK if card.suit == 0 and card.rank < 10], size)
        yield rng.sample([card for card in DECK if card.rank in ranks] if turn % 2 else DECK, size)


def assert_same_order(pairs):
    """Ours rises exactly when theirs does."""
    ordered = sorted(pairs, key=lambda pair: pair[0])
    for (ours, theirs), (next_ours, next_theirs) in pairwise(ordered):
        assert theirs == next_theirs if ours == next_ours else theirs < next_theirs, (ours, next_ours)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_high_hands_rank_as_phevaluator_ranks_them(size):
    pairs = [(high_value(cards), -evaluate_cards(*map(repr, cards))) for cards in samples(20_000, size)]
    assert {value.category for value, _ in pairs} == set(Category)
    assert_same_order(pairs)


def test_lows_rank_and_qualify_as_in_pokerkit():
    hands = list(samples(2000, 7))
    assert_same_order([(low_value(cards), RegularLowHand.from_game(write_cards(cards)).entry.index) for cards in hands])
    for cards in hands:
        assert qualifies(low_value(cards), 8) == bool(EightOrBetterLowHand.from_game_or_none(write_cards(cards)))


def test_the_five_that_play_make_the_hand():
    for cards in samples(1000, 7):
        assert evaluate_cards(*map(repr, playing_fives(cards, high_value)[0])) == evaluate_cards(*map(repr, cards))


@pytest.mark.parametrize("game", ["stud", "razz", "stud8"])
def test_deep_stacked_hands_end_as_in_pokerkit(game):
    # Its rules: no double bet, ties by seat, a bet and three raises. Stakes that divide evenly leave no odd chip.
    rules = RULEBOOKS["tda"].amended("", {"tied_boards": "seat", "raises": 3})
    rng = Random(game)
    for _ in range(60):
        table = Table(GAMES[game], rules, Stakes(24, 48, 120, 240), (100_000,) * rng.randint(2, 6))
        hand = played_out(table, rng)
        for seat in showdown.showing_order(hand) if len(hand.still_in) > 1 else ():
            hand = apply(hand, Action("show", seat, cards=hand.own_cards(seat)))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            *_, theirs = HandHistory.loads(write_hand(hand))
        assert tuple(theirs.stacks) == showdown.final_stacks(hand), write_hand(hand)
