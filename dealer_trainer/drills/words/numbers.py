"""Amounts as a dealer says them. From a hundred up, and with decimals, figures are easier to read."""

from decimal import Decimal

from ...i18n import Translator

_UNDER_TWENTY = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen",
    "fr": "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize dix-sept "
    "dix-huit dix-neuf",
}
_TENS = {
    "en": "twenty thirty forty fifty sixty seventy eighty ninety",
    "fr": "vingt trente quarante cinquante soixante soixante quatre-vingt quatre-vingt",
}


def spoken(amount: Decimal, _: Translator) -> str:
    if amount >= 100 or amount % 1 or _.language not in _TENS:
        return _.number(amount)
    small, (tens, units) = _UNDER_TWENTY[_.language].split(), divmod(int(amount), 10)
    if tens < 2:
        return small[int(amount)]
    ten = _TENS[_.language].split()[tens - 2]
    if _.language == "fr":
        units += 10 * (tens in (7, 9))
        if amount == 80:
            return f"{ten}s"
        if units in (1, 11) and tens < 8:
            return f"{ten} et {small[units]}"
    return f"{ten}-{small[units]}" if units else ten
