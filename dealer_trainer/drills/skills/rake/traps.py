"""The wrong ways to take the rake."""

from decimal import Decimal
from functools import partial

from ....cardroom.rake import Percentage
from ....cardroom.room import Room
from ....i18n import N_
from ...toolkit import Situation, Trap
from .dealing import deal_raked_pot
from .facts import RakeFacts, called_pot, uncalled_chips


def _cap_missed(situation: Situation[RakeFacts]) -> Decimal:
    schedule, pot = situation.facts.schedule, called_pot(situation)
    if isinstance(schedule, Percentage):
        return schedule.rounded_down(pot)
    before, last = (Decimal(0), *schedule.at)[-2:]
    return schedule.rake(pot) + schedule.step * (max(pot - last, Decimal(0)) // (last - before))


def _rounded_up(situation: Situation[RakeFacts]) -> Decimal:
    schedule, pot = situation.facts.schedule, called_pot(situation)
    exact = (
        schedule.share(pot) == schedule.rounded_down(pot) if isinstance(schedule, Percentage) else pot in schedule.at
    )
    return min(schedule.rake(pot) + (0 if exact else schedule.step), schedule.cap)


def _has_small_pots(room: Room) -> bool:
    """Whether the antes alone stay under the cap, as it must for the sums to matter."""
    schedule = room.rake
    return not schedule or any(
        schedule.rake(stakes.worth((room.players or 5) * stakes.ante)) < schedule.cap for stakes in room.stakes_dealt
    )


RAKE_TRAPS = (
    Trap(
        "rake-cap-missed",
        N_("Rake taken past its limit"),
        N_("However large the pot, the rake stops at the schedule’s limit."),
        _cap_missed,
        basic=True,
        alone=True,
        deal=partial(deal_raked_pot, over_the_cap=True),
    ),
    Trap(
        "uncalled-raked",
        N_("Uncalled chips raked"),
        N_("A bet that nobody called goes back to its owner, and is no part of the pot."),
        lambda situation: situation.facts.schedule.rake(called_pot(situation) + uncalled_chips(situation)),
        _has_small_pots,
    ),
    Trap(
        "rake-rounded-up",
        N_("Rake rounded up"),
        N_("Take a step only once the pot has reached it."),
        _rounded_up,
        _has_small_pots,
        basic=True,
    ),
)
