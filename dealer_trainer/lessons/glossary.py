"""The dealer's words, and the marks that name them in a lesson's text."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

from ..i18n import LANGUAGES
from .texts import Text, read_text

_MARK = re.compile(r"\*(?P<explained>[^*]+)\*|\[(?P<used>[^\]]+)\]")


@dataclass(frozen=True, eq=False)
class Term:
    id: str
    # The ways that it is written, by language. It is listed under the first.
    forms: Mapping[str, list[str]]
    meaning: Text


class Piece(NamedTuple):
    """A stretch of a sentence: plain words, or one term."""

    words: str
    term: Term | None = None
    # Whether this is where a lesson explains the term.
    explained: bool = False


GLOSSARY = {
    term_id: Term(term_id, entry["forms"], read_text(entry))
    for term_id, entry in tomllib.loads((files(__package__) / "glossary.toml").read_text("utf-8")).items()
}
BY_FORM = {
    language: {form: term for term in GLOSSARY.values() for form in term.forms[language]} for language in LANGUAGES
}


def pieces(text: str, language: str) -> Iterator[Piece]:
    """Cut a text at its marks: `*term*` where it is explained, and `[term]` where it is used.

    A mark holds one of the term's forms, or else `words|id`. One that names no term raises KeyError.
    """
    end = 0
    for mark in _MARK.finditer(text):
        words, _bar, term_id = (mark["explained"] or mark["used"]).partition("|")
        term = GLOSSARY[term_id] if term_id else BY_FORM[language][words.lower()]
        yield Piece(text[end : mark.start()])
        yield Piece(words, term, bool(mark["explained"]))
        end = mark.end()
    yield Piece(text[end:])
