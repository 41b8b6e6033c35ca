"""Hands that reach the last card with a chosen count."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ....engine import MOST_PLAYERS
from ....engine.last_card import last_card
from ...toolkit import Plan, Script, Situation
from .counts import Count, StubFacts, counts_with


def deal_to_last_card(plan: Plan, rng: Random) -> Iterator[Situation[StubFacts]]:
    """Choose a count that meets the plan, and play a hand to it."""
    counts = possible_counts(plan)
    # Close calls teach most, and players leave early more often than late.
    weights = [0.85 ** sum(count.folds) / (1 + abs(count.stub - count.players)) for count in counts]
    count = rng.choices(counts, weights)[0]
    script = Script(replace(plan.room, players=count.players + len(count.folds)), rng)
    for seat, street in zip(script.cast(MOST_PLAYERS), count.folds, strict=False):
        script.fold_on(seat, street)
    hand = script.play(lambda hand: hand.river)
    yield Situation(hand, StubFacts(stub=last_card(hand).stub if count.counted_for_you else None))


def possible_counts(plan: Plan) -> list[Count]:
    room = plan.room
    return counts_with(room.rules.short_deck, room.players, plan.level == 1, plan.trap_id, plan.outcome)
