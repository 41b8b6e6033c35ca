"""The dealer's words, and the marks that name them in a lesson's text."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ..formats.text import Raw
from ..i18n import Translator, read_message, translator

MARK = re.compile(r"\*(?P<explained>[^][*]+)\*|\[(?P<used>[^][*]+)\]")


@dataclass(frozen=True, eq=False)
class Term:
    id: str
    # A message that lists the ways to write it, with commas between.
    listed_forms: str
    meaning: str

    def forms(self, _: Translator) -> list[str]:
        """The ways that it is written. It is listed under the first."""
        return re.split(r"\s*,\s*", _(self.listed_forms).strip(", "))


class Piece(NamedTuple):
    """A stretch of a sentence: plain words, or one term."""

    words: str
    term: Term | None = None
    # Whether this is where a lesson explains the term.
    explained: bool = False


def _term(term_id: str, entry: Raw) -> Term:
    forms = read_message(", ".join(entry["forms"]), "glossary forms")
    return Term(term_id, forms, read_message(entry["meaning"], "glossary meaning"))


_ENTRIES = tomllib.loads((files(__package__) / "glossary.toml").read_text("utf-8"))
GLOSSARY = {term_id: _term(term_id, entry) for term_id, entry in _ENTRIES.items()}


@cache
def terms_by_form(_: Translator) -> dict[str, Term]:
    return {form.lower(): term for term in GLOSSARY.values() for form in term.forms(_)}


def pieces(message: str, _: Translator) -> Iterator[Piece]:
    """Translate a lesson's text, and cut it at its marks: `*term*` where it is explained, `[term]` where it is used.

    A mark holds one of the term's forms, or else `words|id`. One that names no term is plain words, since a
    language may have a lesson before it has the glossary. A translation with half a mark gives way to the English.
    """
    english = translator("en")
    text = _(message)
    if text == english(message) or re.search(r"[][*]", MARK.sub("", text)):
        _ = english
        text = english(message)
    end = 0
    for mark in MARK.finditer(text):
        words, _bar, term_id = (mark["explained"] or mark["used"]).partition("|")
        term = GLOSSARY.get(term_id) if term_id else terms_by_form(_).get(words.lower())
        yield Piece(text[end : mark.start()])
        yield Piece(words, term, bool(mark["explained"]))
        end = mark.end()
    yield Piece(text[end:])
