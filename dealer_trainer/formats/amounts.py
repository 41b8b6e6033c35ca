"""Amounts as they are written, to and from whole chips."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal

from ..engine.structures import STRUCTURES, BettingStructure, Stakes
from .keys import check_keys
from .text import Malformed

# What can be typed, and so the most that stakes can be.
LARGEST = 10**12
# In a hand, whose stacks are dealt some dozens of big bets deep.
LARGEST_IN_HAND = 1000 * LARGEST
FINEST = Decimal("0.0001")
STAKES = ("ante", "bring_in", "small_bet", "big_bet")


def read_amount(value: object, field: str, largest: int = LARGEST_IN_HAND) -> Decimal:
    # By far the commonest, and a file of hands has twenty in each.
    if type(value) is int and 0 <= value <= largest:
        return Decimal(value)
    if isinstance(value, str) and re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", value.strip()):
        value = Decimal(value)
    elif isinstance(value, float):
        value = Decimal(repr(value))
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise Malformed("not-an-amount", field=field, value=value)
    amount = Decimal(value)
    if not amount.is_finite() or not 0 <= amount <= largest or amount != amount.quantize(FINEST):
        raise Malformed("amount-out-of-range", field=field, value=value, largest=largest)
    return amount


def to_chips(amount: Decimal, chip: Decimal, field: str) -> int:
    chips, rest = divmod(amount, chip)
    if rest:
        raise Malformed("not-whole-chips", field=field, amount=amount, chip=chip)
    return int(chips)


def likely_chip(amounts: Collection[Decimal], chips: Sequence[Decimal]) -> Decimal:
    """The first of these chips that makes up every amount, or else the last."""
    return next((chip for chip in chips if not any(amount % chip for amount in amounts)), chips[-1])


def stakes_in_chips(
    structure: Callable[..., BettingStructure], ante: Decimal, bets: Mapping[str, Decimal], chip: Decimal, field: str
) -> BettingStructure:
    """Make stakes from their amounts. `field` is what the ante is called where it was read."""
    counted = {"ante": to_chips(ante, chip, field)} | {name: to_chips(bet, chip, name) for name, bet in bets.items()}
    return structure(chip=chip, **counted)


def structure_with(keys: Collection[str]) -> type[BettingStructure]:
    """The structure whose bets have these names; fixed limit if there is none."""
    return next((one for one in STRUCTURES if {*one.bets} <= {*keys}), Stakes)


def stakes_from(amounts: Mapping[str, object]) -> BettingStructure:
    structure = structure_with(amounts)
    check_keys(amounts, ("ante", *structure.bets, "chip"))
    chip, ante = (read_amount(amounts.get(name), name, LARGEST) for name in ("chip", "ante"))
    bets = {name: read_amount(amounts.get(name), name, LARGEST) for name in structure.bets}
    if not chip:
        raise Malformed("zero-chip")
    return stakes_in_chips(structure, ante, bets, chip, "ante")


def stakes_data(stakes: BettingStructure) -> dict[str, int | float | str]:
    amounts = {name: stakes.worth(getattr(stakes, name)) for name in ("ante", *stakes.bets)} | {"chip": stakes.chip}
    return {name: exact_number(amount) for name, amount in amounts.items()}


def exact_number(amount: Decimal) -> int | float | str:
    """An amount to store: a plain number, or text where a float has too few digits."""
    return plain if Decimal(str(plain := plain_number(amount))) == amount else str(amount)


def plain_number(amount: Decimal) -> int | float:
    """An amount as a number for JSON or TOML: 20, not 20.0."""
    return int(amount) if amount == int(amount) else float(amount)
