"""A lesson's or the glossary's text, which is written in every language side by side."""

import re
from collections.abc import Mapping

from ..formats.text import Raw
from ..i18n import LANGUAGES

Text = Mapping[str, str]


def read_text(table: Raw) -> Text:
    """A text from its table. Line breaks become spaces, and French punctuation keeps to its word."""
    return {language: _unbroken(" ".join(table[language].split())) for language in LANGUAGES}


def _unbroken(text: str) -> str:
    return re.sub(r" (?=[:;?!»♣♦♥♠])|(?<=«) ", "\u00a0", text)
