"""Hands played by choosing at random among the legal actions."""

from dealer_trainer.engine import betting
from dealer_trainer.engine.cards import DECK
from dealer_trainer.engine.hand import Action
from dealer_trainer.engine.play import apply, common_card_due, legal_actions, next_street, start


def moments(table, rng, folds=0.15, wagers=0.4):
    deck, hand = rng.sample(DECK, len(DECK)), start(table)
    while True:
        yield hand
        if hand.to_act:
            owed = betting.to_call(hand, hand.player(hand.to_act))
            weights = {"fold": folds * bool(owed), "wager": wagers}
            offered = legal_actions(hand)
            action = rng.choices(offered, [weights.get(action.verb, 1) for action in offered])[0]
        elif hand.due:
            action = Action(
                "deal", hand.due[0], cards=tuple(deck.pop() for _ in range(next_street(hand) - hand.street))
            )
        elif common_card_due(hand):
            action = Action("common", cards=(deck.pop(),))
        else:
            return
        hand = apply(hand, action)


def played_out(table, rng, **habits):
    *_, last = moments(table, rng, **habits)
    return last
