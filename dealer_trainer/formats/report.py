"""The report that `replay --json` prints for a hand."""

from ..engine import BOTTOMLESS, Hand, betting, showdown
from .amounts import plain_number
from .text import Raw


def report(hand: Hand) -> dict[str, Raw]:
    def amount(chips: int) -> int | float:
        return plain_number(hand.table.stakes.worth(chips))

    actor = hand.player(hand.to_act) if hand.to_act else None
    finished = showdown.finished(hand)
    awards = showdown.awards(hand) if finished else []
    stacks = [player.stack + sum(award.won[player.seat - 1] for award in awards) for player in hand.players]
    return {
        "street": hand.street or None,
        "bring_in": hand.bring_in,
        "to_act": hand.to_act,
        "call": amount(betting.to_call(hand, actor)) if actor else None,
        "raise_to": [amount(total) for total in betting.wager_totals(hand, actor)] if actor else [],
        "river": hand.river,
        "finished": finished,
        "pots": [
            {"amount": amount(award.pot.amount), "won": [amount(chips) for chips in award.won]} for award in awards
        ],
        "stacks": [
            None if began == BOTTOMLESS else amount(stack)
            for began, stack in zip(hand.table.stacks, stacks, strict=True)
        ],
    }
