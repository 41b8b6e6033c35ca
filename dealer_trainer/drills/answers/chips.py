"""Amounts as a trainee types them."""

import re
from decimal import Decimal

from babel.numbers import format_decimal

from ...errors import Refusal
from ...i18n import N_

# For chips that had to be counted, whose total it must not give.
COUNT_AGAIN = N_("That does not add up: %(placed)s is not what lies there. Count again; nothing was graded.")
MOST_DIGITS = 16
CURRENCY_SIGNS = "$£¥" + "".join(map(chr, range(0x20A0, 0x20C1)))
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,.][0-9]{3}){1,5}")
_PLAIN = re.compile(rf"[0-9]{{1,{MOST_DIGITS}}}(\.[0-9]{{1,4}})?|\.[0-9]{{1,4}}")


def plain_digits(text: str) -> str:
    """A typed amount with no grouping and a decimal point. Takes 1500, 1 500 and 1,500; 2.50 and 2,50."""
    digits = "".join(text.split()).strip(CURRENCY_SIGNS)
    return re.sub("[,.]", "", digits) if _GROUPED.fullmatch(digits) else digits.replace(",", ".")


def as_typed(amount: Decimal) -> str:
    """An amount to fill a box with. It has the decimals that it has on the table: 4 or 4.50."""
    return format_decimal(amount, "0.00##" if amount % 1 else "0", locale="en")


def read_chips(text: str, chip: Decimal) -> int:
    """A typed amount in whole chips. Nothing typed is no chips."""
    # With a chip finer than a cent, three digits after the point are decimals.
    digits = (text.strip().replace(",", ".") if chip % Decimal("0.01") else plain_digits(text)) or "0"
    if not _PLAIN.fullmatch(digits):
        raise Refusal(N_("“%(value)s” is not an amount."), value=text)
    chips, rest = divmod(Decimal(digits), chip)
    if rest:
        raise Refusal(N_("%(value)s cannot be made up: the smallest chip is %(chip)s."), value=text, chip=chip)
    return int(chips)
