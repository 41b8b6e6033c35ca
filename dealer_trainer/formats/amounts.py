"""Amounts as they are written, to and from whole chips."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal

from ..engine.structures import BettingStructure, SpreadLimit, Stakes
from .keys import check_keys
from .text import Malformed

# What can be typed, and so the most that stakes can be.
LARGEST = 10**12
# In a hand, whose stacks are dealt some dozens of big bets deep.
LARGEST_IN_HAND = 1000 * LARGEST
FINEST = Decimal("0.0001")
STAKES = ("ante", "bring_in", "small_bet", "big_bet")
SPREAD = ("ante", "min_bet", "max_bet")
ON_THE_END = "max_on_the_end"
LONGEST_CURRENCY = 3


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


def stakes_in_chips(amounts: Mapping[str, Decimal], chip: Decimal) -> BettingStructure:
    """Make stakes from their amounts, which have the names that `stakes_keys` gives."""
    counted = {name: to_chips(amount, chip, name) for name, amount in amounts.items()}
    if "min_bet" not in counted:
        return Stakes(chip=chip, currency="", **counted)
    max_bets = tuple(counted[name] for name in ("max_bet", ON_THE_END) if name in counted)
    return SpreadLimit(counted["ante"], counted["min_bet"], max_bets, chip)


def stakes_keys(given: Collection[str]) -> tuple[str, ...]:
    """The names of the amounts that stakes must have, going by those that they do have."""
    if {*given}.isdisjoint((*SPREAD[1:], ON_THE_END)):
        return STAKES
    return (*SPREAD, ON_THE_END) if ON_THE_END in given else SPREAD


def stakes_from(stored: Mapping[str, object]) -> BettingStructure:
    names = stakes_keys(stored)
    check_keys(stored, (*names, "chip"))
    if not (chip := read_amount(stored.get("chip"), "chip", LARGEST)):
        raise Malformed("zero-chip")
    return stakes_in_chips({name: read_amount(stored.get(name), name, LARGEST) for name in names}, chip)


def stakes_amounts(stakes: BettingStructure) -> dict[str, Decimal]:
    """The ante and the bets, by their names in a file."""
    return {name: stakes.worth(chips) for name, chips in ({"ante": stakes.ante} | stakes.bets).items()}


def stakes_data(stakes: BettingStructure) -> dict[str, int | float | str]:
    return {name: exact_number(amount) for name, amount in (stakes_amounts(stakes) | {"chip": stakes.chip}).items()}


def is_currency_sign(text: object) -> bool:
    """Whether this is a sign such as $ or €, or a few letters such as CHF."""
    if not isinstance(text, str) or not 0 < len(text) <= LONGEST_CURRENCY:
        return False
    return all(letter.isalpha() or unicodedata.category(letter) == "Sc" for letter in text)


def exact_number(amount: Decimal) -> int | float | str:
    """An amount to store: a plain number, or text where a float has too few digits."""
    return plain if Decimal(str(plain := plain_number(amount))) == amount else str(amount)


def plain_number(amount: Decimal) -> int | float:
    """An amount as a number for JSON or TOML: 20, not 20.0."""
    return int(amount) if amount == int(amount) else float(amount)
