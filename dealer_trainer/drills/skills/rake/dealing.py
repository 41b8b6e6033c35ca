"""Pots that are small enough for the rake to take some working out."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from random import Random

from ....cardroom.rake import Percentage, Schedule, Steps
from ....engine import BettingStructure
from ...toolkit import Plan, Script, Situation
from .facts import RakeFacts, called_pot

# For a room with no schedule of its own, at stakes played with chips of 1.
_PERCENTAGES = ((10, 4), (10, 5), (10, 6), (10, 8), (5, 4), (5, 5))
_POT_SIZES = ((5, 15, 25, 35, 45), (10, 30, 50, 70, 90), (20, 40, 60, 80))


def deal_raked_pot(plan: Plan, rng: Random, *, over_the_cap: bool = False) -> Iterator[Situation[RakeFacts]]:
    """Deal a hand to its end, under the room's schedule or one such as rooms have."""
    room = plan.room
    small = not over_the_cap and (bool(plan.trap) or rng.random() < 0.9)
    stakes = rng.choice([one for one in room.stakes_dealt if one.chip == 1] or room.stakes_dealt)
    if room.rake and not small:
        stakes = room.draw_stakes(rng)
    elif room.rake and not rng.randrange(3):
        stakes = min(room.stakes_dealt, key=lambda one: one.worth(one.small_bet))
    script = Script(replace(room, only_stakes=stakes), rng)
    _winner, *others = script.cast(rng.choice((2, 2, 3)))
    if small or rng.random() < 0.5:
        street = rng.choice(room.game.streets[:3] if small else room.game.streets[2:])
        for seat in others:
            script.fold_on(seat, street)
    script.fold_the_rest(before=room.game.first_street + 1)
    *_earlier, hand = script.moments()
    if not any(player.put_in for player in hand.players):
        return
    schedule = room.rake or _example(stakes, rng)
    situation = Situation(hand, RakeFacts(schedule=schedule, counted=plan.level == 3))
    # A pot over the cap takes no working out, so most of those are passed over.
    if plan.trap or not small or schedule.rake(called_pot(situation)) < schedule.cap or rng.random() < 0.05:
        yield situation


def _example(stakes: BettingStructure, rng: Random) -> Schedule:
    """A schedule such as rooms have, scaled to these stakes."""
    step = stakes.worth(10 ** max(len(str(stakes.small_bet)) - 2, 0))
    if rng.random() < 0.3:
        return Steps(step, tuple(step * size for size in rng.choice(_POT_SIZES)))
    percent, cap = rng.choice(_PERCENTAGES)
    return Percentage(Decimal(percent), step, step * cap)
