"""A room's chips, and the mix of them in which an amount lies on the table."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import cycle
from math import ceil
from typing import NamedTuple

from ..engine import BettingStructure

COLOURS = ("white", "red", "green", "black", "purple", "orange", "grey", "blue", "pink", "yellow", "brown")
# Players colour up once they hold more than this many of one chip.
MOST_OF_A_COLOUR = 10
# Where there is no larger chip to colour up to.
FULL_STACK = 20
# More than this would not fit on the felt.
MOST_DRAWN = 4 * FULL_STACK
# No amount in a hand is larger.
_LARGEST = 10**17


class Chip(NamedTuple):
    value: Decimal
    colour: str


Chips = tuple[Chip, ...]

# Pennsylvania's regulated colours.
STANDARD_CHIPS: Chips = tuple(
    Chip(Decimal(value), colour) for value, colour in zip((1, 5, 25, 100, 500, 1000, 5000), COLOURS, strict=False)
)
_USUAL_COLOURS = {Decimal(2): "blue", Decimal("2.5"): "pink", Decimal(20): "yellow", **dict(STANDARD_CHIPS)}
_ROUND_VALUES = sorted(Decimal(digits).scaleb(power) for digits in (1, 5, 25) for power in range(-4, 18))


class Stack(NamedTuple):
    """Some chips of one colour."""

    chip: Chip
    height: int

    @property
    def cut(self) -> list[int]:
        """The heights that it is cut into to be proved: fives, or fours for the chips that make 100 or 2,000."""
        size = 4 if self.chip.value in (25, 500) else 5
        return [min(size, self.height - below) for below in range(0, self.height, size)]


@dataclass(frozen=True)
class Rack:
    """Those of a room's chips that are in play at one table, smallest first."""

    chips: Chips
    # The chip that bets are made with, if any makes them.
    betting: Chip | None

    def mix(self, amount: Decimal) -> tuple[Stack, ...]:
        """An amount as players would have it, largest chips first: mostly the betting chip, and no tall stack.

        It is empty if these chips cannot make the amount, or if that takes too many to draw.
        """
        if self.betting is None:
            return ()
        chip = self.betting
        change = amount % chip.value
        counts = {chip: int(amount // chip.value)}
        for small in reversed(self.chips[: self.chips.index(chip)]):
            counts[small] = int(change // small.value)
            change %= small.value
        while counts[chip] > MOST_OF_A_COLOUR and (larger := self._coloured_up(chip)):
            ratio = int(larger.value / chip.value)
            # As few as bring the stack down to size, of those that it holds enough for.
            counts[larger] = min(ceil((counts[chip] - MOST_OF_A_COLOUR) / Decimal(ratio)), counts[chip] // ratio)
            counts[chip] -= counts[larger] * ratio
            chip = larger
        if change or sum(counts.values()) > MOST_DRAWN:
            return ()
        return tuple(
            Stack(chip, min(FULL_STACK, count - below))
            for chip, count in sorted(counts.items(), reverse=True)
            for below in range(0, count, FULL_STACK)
        )

    def of_value(self, value: Decimal) -> Chip:
        return next((chip for chip in self.chips if chip.value == value), Chip(value, "grey"))

    def _coloured_up(self, chip: Chip) -> Chip | None:
        return next((other for other in self.chips if other.value > chip.value and not other.value % chip.value), None)


@lru_cache(maxsize=256)
def rack_for(chips: Chips, stakes: BettingStructure) -> Rack:
    """The room's chips that can play at these stakes: those worth a whole number of the table's smallest."""
    if chips == STANDARD_CHIPS:
        chips = _usual_chips_for(stakes)
    racked = tuple(chip for chip in chips if not chip.value % stakes.chip)
    betting = (chip for chip in racked if not stakes.worth(stakes.small_bet) % chip.value)
    return Rack(racked, max(betting, default=None))


def _usual_chips_for(stakes: BettingStructure) -> Chips:
    """The chips of a room that has named none. Only stakes that the usual ones cannot serve bring others."""
    usual = dict(STANDARD_CHIPS)
    if stakes.chip in usual and stakes.worth(stakes.small_bet) <= max(usual):
        return STANDARD_CHIPS
    values = [stakes.chip]
    while (last := values[-1]) < _LARGEST:
        larger = (value for value in _ROUND_VALUES if 4 * last <= value <= 10 * last and not value % last)
        values.append(next(larger, 5 * last))
    colours = {value: _USUAL_COLOURS[value] for value in values if value in _USUAL_COLOURS}
    spare = cycle(colour for colour in reversed(COLOURS) if colour not in colours.values())
    return tuple(Chip(value, colours.get(value) or next(spare)) for value in values)
