"""Chips and the rake in words."""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from ...cardroom.chips import Stack
from ...cardroom.rake import Schedule, Steps
from ...i18n import N_, Translator
from .names import money

COLOUR_NAMES = {
    "white": N_("White"),
    "red": N_("Red"),
    "green": N_("Green"),
    "black": N_("Black"),
    "purple": N_("Purple"),
    "orange": N_("Orange"),
    "grey": N_("Grey"),
    "blue": N_("Blue"),
    "pink": N_("Pink"),
    "yellow": N_("Yellow"),
    "brown": N_("Brown"),
}
_SCALES = ((10**12, "T"), (10**9, "B"), (10**6, "M"), (1000, "K"), (1, ""))


@lru_cache(maxsize=256)
def chip_face(value: Decimal) -> str:
    """What is printed on a chip: 25, 1K, 2.50, .50."""
    if value % 1:
        whole, _point, decimals = f"{value.normalize():f}".partition(".")
        return f"{whole.lstrip('0')}.{decimals:0<2}"
    scale, letter = next((pair for pair in _SCALES if value >= pair[0]), _SCALES[-1])
    return f"{(value / scale).normalize():f}{letter}"


def chip_count(count: int, value: Decimal, _: Translator) -> str:
    return _.ngettext("%(num)s chip of %(value)s", "%(num)s chips of %(value)s", count, value=_.number(value))


def stacks_in_words(stacks: Iterable[Stack], _: Translator) -> str:
    """The chips without their total, for someone who cannot see them and must count them all the same."""
    return _.all_of(chip_count(stack.height, stack.chip.value, _) for stack in stacks)


def schedule_in_words(schedule: Schedule, _: Translator, currency: str = "") -> str:
    step = money(schedule.step, currency, _)
    if isinstance(schedule, Steps):
        sizes = _.all_of(money(size, currency, _) for size in schedule.at)
        return _("%(step)s each time the pot reaches one of these sizes: %(sizes)s.", step=step, sizes=sizes)
    values = {"percent": _.short_number(schedule.percent), "cap": money(schedule.cap, currency, _)}
    if schedule.step == 1:
        return _("%(percent)s%% of the pot, rounded down to a whole number, up to %(cap)s.", **values)
    return _("%(percent)s%% of the pot, rounded down to a multiple of %(step)s, up to %(cap)s.", step=step, **values)
