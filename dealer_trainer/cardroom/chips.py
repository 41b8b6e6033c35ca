"""A room's chips, and the mix of them in which an amount lies on the table."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ..engine.table import Stakes

COLOURS = ("white", "red", "green", "black", "purple", "orange", "grey", "blue", "pink", "yellow", "brown")
# Players colour up once they hold more than this many of one chip.
MOST_OF_A_COLOUR = 10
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
    """The chips in play at one table, smallest first. Each is a whole number of the smallest."""

    chips: Chips
    # The chip that bets are made with.
    betting: Chip

    def mix(self, amount: Decimal) -> tuple[Stack, ...]:
        """An amount as players would have it, largest chips first: mostly the betting chip, and no tall stack."""
        stacks, chip = [], self.betting
        amount, change = amount - amount % chip.value, amount % chip.value
        for small in reversed(self.chips[: self.chips.index(chip)]):
            stacks.append(Stack(small, int(change // small.value)))
            change %= small.value
        while amount:
            count, larger = int(amount / chip.value), self._coloured_up(chip)
            ratio = int(larger.value / chip.value)
            kept = count if count <= MOST_OF_A_COLOUR else MOST_OF_A_COLOUR - (MOST_OF_A_COLOUR - count) % ratio
            stacks.insert(0, Stack(chip, kept))
            amount, chip = amount - kept * chip.value, larger
        return tuple(stack for stack in stacks if stack.height)

    def of_value(self, value: Decimal) -> Chip:
        return next((chip for chip in self.chips if chip.value == value), Chip(value, "grey"))

    def _coloured_up(self, chip: Chip) -> Chip:
        return next(other for other in self.chips if _is_next_up(other.value, chip.value))


@lru_cache(maxsize=256)
def rack_for(chips: Chips, stakes: Stakes) -> Rack:
    """The room's chips that can play at these stakes. Where the stakes need one that the room lacks, it is added."""
    colours = {value: colour for value, colour in chips if not value % stakes.chip}
    values, waiting = {stakes.chip, *colours}, sorted({stakes.chip, *colours})
    while (value := waiting.pop(0)) < _LARGEST:
        if not any(_is_next_up(other, value) for other in values):
            added = next((one for one in _ROUND_VALUES if one >= 4 * value and _is_next_up(one, value)), 5 * value)
            values.add(added)
            waiting = sorted([*waiting, added])
    spare = [colour for colour in COLOURS if colour not in colours.values()] or COLOURS
    for place, value in enumerate(sorted(values - {*colours})):
        usual = _USUAL_COLOURS.get(value, "")
        colours[value] = usual if usual in spare else spare[place % len(spare)]
    racked = tuple(Chip(*pair) for pair in sorted(colours.items()))
    return Rack(racked, max(chip for chip in racked if not stakes.worth(stakes.small_bet) % chip.value))


def _is_next_up(larger: Decimal, value: Decimal) -> bool:
    """Whether a few chips of this value make exactly one of the larger."""
    return value < larger <= MOST_OF_A_COLOUR * value and not larger % value
