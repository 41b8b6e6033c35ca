"""The translator that everything with display text takes as an argument, named `_`.

A language is a catalogue in `locale`. Whatever it lacks is shown in English.
"""

import logging
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import Locale, localedata
from babel.lists import format_list
from babel.messages import Message, mofile, pofile
from babel.numbers import format_decimal

CATALOGUES = Path(__file__).parent / "locale"
LANGUAGES = ("en", *sorted(file.stem for file in CATALOGUES.glob("*.po") if localedata.exists(file.stem)))
# gettext's own sign between a context and its message.
CONTEXT_END = "\x04"

# Stands for a missing plural form, which Babel would fill with English by its place and not by the count.
_NO_FORM = " "
_PLACEHOLDER = re.compile(r"%\(\w+\)s|\{\w+\}")
_PERCENT_SIGN = re.compile(r"%%|%(?!\(\w+\)s)")


def N_(message: str) -> str:
    """Mark a message for the catalogue; it is translated where it is shown."""
    return message


def NC_(context: str, message: str) -> str:
    """Mark a message as `N_` does, with a context that tells its meaning from another of the same words."""
    return f"{context}{CONTEXT_END}{message}"


# Every message that a data file has given, for the extractor, which cannot see into TOML.
DATA_MESSAGES: set[str] = set()


def read_message(written: str, context: str = "") -> str:
    """Mark a text from a TOML file as `N_` would. Line breaks become spaces, and a lone percent sign is only that."""
    text = _PERCENT_SIGN.sub("%%", re.sub(r"[ \n]+", " ", written.strip()))
    message = NC_(context, text) if context else text
    DATA_MESSAGES.add(message)
    return message


def read_worded(path: Path, *worded: str) -> dict[str, Any]:
    """Read a TOML file of tables. The values of these keys are marked for translation, at any depth."""

    def marked(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {inner: marked(inner, item) for inner, item in value.items()}
        if isinstance(value, list):
            return [marked(key, item) for item in value]
        return read_message(value) if key in worded else value

    return {key: marked(key, value) for key, value in tomllib.loads(path.read_text("utf-8")).items()}


# Translators: words that run together before a rank. Give each as "written = shown", with commas between.
_ELISIONS = NC_("elisions", "of aces = of aces")


@dataclass(frozen=True)
class Translator:
    language: str
    catalogue: NullTranslations

    def __call__(self, message: str, /, **values: object) -> str:
        text = self.catalogue.gettext(message) % values
        if "rank" in values or "ranks" in values:
            for written, shown in self._elisions:
                text = text.replace(written, shown)
        return text

    @cached_property
    def _elisions(self) -> list[tuple[str, str]]:
        pairs = re.findall(r"([^,=]+)=([^,=]+)", self(_ELISIONS))
        return [(f" {written.strip()}", f" {shown.strip()}") for written, shown in pairs]

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        """Translate a message in the meaning that its context gives."""
        return self(NC_(context, message), **values)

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
def language_name(language: str) -> str:
    """A language's name in that language."""
    name = Locale.parse(language).display_name or language
    return name[0].upper() + name[1:]


def language_tag(language: str) -> str:
    """A language's code as HTML writes it: pt-BR for pt_BR."""
    return language.replace("_", "-")


class _English(NullTranslations):
    def gettext(self, message: str) -> str:
        return message.rpartition(CONTEXT_END)[2]


class _Compiled(GNUTranslations):
    def ngettext(self, singular: str, plural: str, num: int) -> str:
        text = super().ngettext(singular, plural, num)
        if text == _NO_FORM:
            return singular if num == 1 else plural
        return text


@cache
def translator(language: str) -> Translator:
    if language == "en":
        return Translator(language, _English())
    catalogue = _Compiled(BytesIO(_compile(language)))
    catalogue.add_fallback(_English())
    return Translator(language, catalogue)


def _compile(language: str) -> bytes:
    """Compile a catalogue's usable translations, in memory so that there is no build step."""
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        catalogue = pofile.read_po(source, locale=language)
    for message in catalogue:
        if message.pluralizable:
            message.string = [form or _NO_FORM for form in usable_forms(message)]
        elif message.id:
            (message.string,) = usable_forms(message)
    compiled = BytesIO()
    mofile.write_mo(compiled, catalogue)
    return compiled.getvalue()


def usable_forms(message: Message) -> list[str]:
    """A message's translation, or each of its plural forms. One that is fuzzy or has a wrong placeholder is empty."""
    needed = set(_PLACEHOLDER.findall(" ".join(_forms(message.id))))
    # A plural form may spell out its count.
    optional = {"%(num)s"} if message.pluralizable else set()
    usable = []
    for form in _forms(message.string):
        if message.fuzzy or not form.strip():
            usable.append("")
        elif wrong := (needed ^ set(_PLACEHOLDER.findall(form))) - optional:
            logging.getLogger(__name__).warning("Shown in English, as it adds or lacks %s: %s", min(wrong), form)
            usable.append("")
        else:
            # A translator may write a percent sign once or twice.
            usable.append(_PERCENT_SIGN.sub("%%", form))
    return usable


def _forms(text: str | Iterable[str] | None) -> list[str]:
    """A message's one text, or each of its plural forms."""
    return [text] if isinstance(text, str) else list(text or [""])
