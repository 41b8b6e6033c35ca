"""Small legal hands to work an example on, so that the drills' own code can rule on it."""

from functools import lru_cache

from ...engine import GAMES, Action, BettingStructure, Game, Hand, Rulebook, Stakes, Table, apply, betting, next_street
from ...engine.play import start
from ...formats.cards import read_cards

USUAL_STAKES = Stakes()
# For an example that is the same in every game.
ANY_GAME = next(iter(GAMES.values()))
# Seat 1 has the highest board on every street, and seat 3 the lowest.
_CARDS = (read_cards("Js Ks Kh Qd 9c"), read_cards("6h 8d 9h Td 4s"), read_cards("3h 2d 2c 7s 5d"))


@lru_cache(maxsize=256)
def opening_of(street: int, game: Game, rules: Rulebook, stakes: BettingStructure = USUAL_STAKES) -> Hand:
    """Return three deep stacks at the first turn of a street, up to fifth."""
    hand = start(Table(game, rules, stakes, (100 * stakes.big_bet,) * len(_CARDS)))
    while hand.street < street or not hand.to_act:
        if seat := hand.to_act:
            action = Action("post" if betting.must_bring_in(hand, hand.player(seat)) else "call", seat)
        else:
            seat = hand.due[0]
            action = Action("deal", seat, cards=_CARDS[seat - 1][hand.street : next_street(hand)])
        hand = apply(hand, action)
    return hand


def after(hand: Hand, *totals: int) -> Hand:
    """Return the hand once the next players have each put in a total: a call, or else a bet or raise."""
    for total in totals:
        seat = hand.to_act or 0
        action = Action("call", seat) if total == hand.round.price else Action("wager", seat, total)
        hand = apply(hand, action)
    return hand
