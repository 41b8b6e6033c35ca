"""The translator that everything with display text takes as an argument, named `_`."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from babel.support import NullTranslations, Translations

LANGUAGES = {"en": "English", "fr": "Français"}


def N_(message: str) -> str:
    """Mark a message for the catalogue; it is translated where it is shown."""
    return message


@dataclass(frozen=True)
class Translator:
    language: str
    catalogue: NullTranslations

    def __call__(self, message: str, /, **values: object) -> str:
        text = self.catalogue.gettext(message) % values
        # The ace is the one rank that French elides before.
        return text.replace(" de as", " d’as") if self.language == "fr" and "ranks" in values else text

    def ngettext(self, singular: str, plural: str, num: int, /, **values: object) -> str:
        return self.catalogue.ngettext(singular, plural, num) % {"num": num, **values}

    def number(self, amount: Decimal | int) -> str:
        return _number(amount, self.language)

    def short_number(self, number: Decimal | float) -> str:
        """A number that is no amount of money, so 2.5 and not 2.50."""
        return format_decimal(number, locale=self.language)

    def all_of(self, items: Iterable[object]) -> str:
        return format_list([str(item) for item in items], locale=self.language)

    def one_of(self, items: Iterable[object]) -> str:
        return format_list([str(item) for item in items], style="or", locale=self.language)


# A table shows dozens of amounts, and Babel is slow to format each.
@lru_cache(maxsize=4096)
def _number(amount: Decimal | int, language: str) -> str:
    return format_decimal(amount, "#,##0.00##" if amount % 1 else "#,##0", locale=language)


@cache
def translator(language: str) -> Translator:
    if language == "en":
        return Translator(language, NullTranslations())
    # Compiled in memory, so that no clone or wheel can lack the catalogue and fall back to English.
    compiled = BytesIO()
    with (files("dealer_trainer") / "locale" / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source, locale=language))
    compiled.seek(0)
    return Translator(language, Translations(compiled))
