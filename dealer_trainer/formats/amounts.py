"""Amounts as they are written, to and from whole chips."""

import re
from collections.abc import Mapping
from decimal import Decimal

from ..engine.table import Stakes
from .text import Malformed

LARGEST = 10**12
FINEST = Decimal("0.0001")
_STAKES = ("ante", "bring_in", "small_bet", "big_bet")


def read_amount(value: object, field: str) -> Decimal:
    if isinstance(value, str) and re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", value.strip()):
        value = Decimal(value)
    elif isinstance(value, float):
        value = Decimal(repr(value))
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise Malformed("not-an-amount", field=field, value=value)
    amount = Decimal(value)
    if not amount.is_finite() or not 0 <= amount <= LARGEST or amount != amount.quantize(FINEST):
        raise Malformed("amount-out-of-range", field=field, value=value, largest=LARGEST)
    return amount


def to_chips(amount: Decimal, chip: Decimal, field: str) -> int:
    chips, rest = divmod(amount, chip)
    if rest:
        raise Malformed("not-whole-chips", field=field, amount=amount, chip=chip)
    return int(chips)


def stakes_from(amounts: Mapping[str, object]) -> Stakes:
    chip = read_amount(amounts.get("chip"), "chip")
    if not chip:
        raise Malformed("zero-chip")
    return Stakes(chip=chip, **{name: to_chips(read_amount(amounts.get(name), name), chip, name) for name in _STAKES})


def stakes_data(stakes: Stakes) -> dict[str, int | float]:
    amounts = {name: plain_number(stakes.worth(getattr(stakes, name))) for name in _STAKES}
    return amounts | {"chip": plain_number(stakes.chip)}


def plain_number(amount: Decimal) -> int | float:
    """An amount as a number for JSON or TOML: 20, not 20.0."""
    return int(amount) if amount == int(amount) else float(amount)
