"""Fields for amounts of money, as people write them: 1500, 1 500 or 1,500; 2.50 or 2,50."""

import re
from decimal import Decimal
from typing import Any

from babel.numbers import get_decimal_symbol
from wtforms.widgets import TextInput

from ...drills.answers.chips import CURRENCY_SIGNS, plain_digits
from ...errors import Refusal
from ...formats.amounts import LARGEST, read_amount
from ...formats.text import Malformed
from ...i18n import N_
from ..request.language import language
from .fields import Text, Worded

_ABOVE_ZERO = N_("%(field)s: give an amount above 0.")
_TWO_WAYS = N_(
    "%(field)s: “%(value)s” can be read in more than one way. Put a semicolon between amounts, and nothing between "
    "thousands: 10; 20.50; 1500."
)
_SPACED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\s\d{3})+(?:[,.]\d+)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,.]\d{3})+")
_COMMAS_FOR_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_DECIMAL_COMMA = re.compile(r"\d+,(?:\d{1,2}|\d{4})")


class Amount(Worded):
    data: Decimal | None
    widget = TextInput()

    def __init__(self, label: str, **others: Any) -> None:
        super().__init__(label, render_kw={"inputmode": "decimal"}, **others)

    @staticmethod
    def written(value: Decimal) -> str:
        # Cents are written in full, as on the table, and three decimals would be read back as thousands.
        plain = f"{value.normalize():f}"
        return plain + "0" * (len(plain.partition(".")[2]) % 2)

    def above_zero(self) -> Decimal:
        """Return its amount. None, or 0, is refused."""
        if not self.data:
            raise Refusal(_ABOVE_ZERO, field=self.title).about(self.name)
        return self.data

    def _value(self) -> str:
        return "" if self.data is None else self.written(self.data)

    def process_formdata(self, valuelist: list[str]) -> None:
        text = valuelist[0].strip()[:200]
        # A space within an amount can only part its thousands.
        spaced = re.search(r"\d[,;.]?\s+\d", text) and not _SPACED_THOUSANDS.fullmatch(
            text.strip(CURRENCY_SIGNS).strip()
        )
        if spaced or re.fullmatch(r"[^/-]*\d\W*[/-]\W*\d[^/-]*", text):
            message = N_("%(field)s: “%(value)s” is two amounts. Type one in each box.")
            raise ValueError(Refusal(message, field=self.title, value=text))
        try:
            self.data = read_amount(plain_digits(text), self.title, LARGEST) if text else None
        except Malformed as error:
            raise ValueError(Malformed(error.code, **{**error.data, "value": text})) from error


class AmountList(Text):
    """Several amounts in one box, where a comma or a space may part two of them or stand inside one."""

    def amounts(self) -> list[Decimal]:
        """The amounts typed. A list that has two readings is refused."""
        text = re.sub(f"[{CURRENCY_SIGNS}]", "", self.data).strip().rstrip(",;")
        if not text:
            raise Refusal(_ABOVE_ZERO, field=self.title).about(self.name)
        if ";" in text:
            return [self._amount(part.strip(), commas_part=False) for part in text.split(";") if part.strip()]
        if re.fullmatch(r"[\d.]+(?:,[\d.]+){2,}", text) and not _COMMAS_FOR_THOUSANDS.fullmatch(text):
            parts = text.split(",")
        else:
            parts = re.split(r",? +", text.replace("\t", " "))
        commas_part = len(parts) == 1 or ", " in text
        amounts = [self._amount(part, commas_part) for part in parts if part]
        # Lists rise, so "1 500 2 500" is not four amounts.
        if re.search(r"\d[ ,]\d{3}\b", text) and amounts != sorted(amounts):
            raise self._two_ways()
        return amounts

    def _amount(self, text: str, commas_part: bool) -> Decimal:
        """Read one amount. If `commas_part` amounts in this list, one inside it may have been meant to as well."""
        digits = "".join(text.split()) if _SPACED_THOUSANDS.fullmatch(text) else text
        if get_decimal_symbol(language()) == ",":
            if _DECIMAL_COMMA.fullmatch(digits) and not commas_part:
                digits = digits.replace(",", ".")
        # No amount starts with 0, so the comma of 1,000 parts nothing.
        elif _COMMAS_FOR_THOUSANDS.fullmatch(digits) and (not commas_part or re.fullmatch(r"\d+(,0\d\d)+", digits)):
            digits = digits.replace(",", "")
        if re.search(r"\d[,\s]+\d|^0\d", digits) or _GROUPED.fullmatch(digits):
            raise self._two_ways()
        return read_amount(digits, self.title, LARGEST)

    def _two_ways(self) -> Refusal:
        return Refusal(_TWO_WAYS, field=self.title, value=self.data.strip()).about(self.name)
