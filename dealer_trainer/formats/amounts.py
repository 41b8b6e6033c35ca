"""Amounts as they are written, to and from whole chips."""

import re
from decimal import Decimal

from .text import Malformed

LARGEST = 10**12
FINEST = Decimal("0.0001")


def read_amount(value: object, field: str) -> Decimal:
    if isinstance(value, str) and re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", value.strip()):
        value = Decimal(value)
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


def plain_number(amount: Decimal) -> int | float:
    """For JSON and TOML: 20, not 20.0."""
    return int(amount) if amount == int(amount) else float(amount)
