"""The dealer's words, and finding them in a sentence."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from .texts import Text, read_text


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
    # Whether this is where a lesson explains the term, which it marks *like this*.
    explained: bool = False


GLOSSARY = {
    term_id: Term(term_id, entry["forms"], read_text(entry))
    for term_id, entry in tomllib.loads((files(__package__) / "glossary.toml").read_text("utf-8")).items()
}


def pieces(text: str, language: str) -> Iterator[Piece]:
    """Cut a text at its terms. Of two that overlap, such as "pair" and "open pair", the longer is meant."""
    terms, pattern = _forms(language)
    end = 0
    for found in pattern.finditer(text):
        yield Piece(text[end : found.start()])
        yield Piece(found["form"], terms[found["form"].lower()], bool(found["mark"]))
        end = found.end()
    yield Piece(text[end:])


@cache
def _forms(language: str) -> tuple[dict[str, Term], re.Pattern[str]]:
    terms = {form: term for term in GLOSSARY.values() for form in term.forms[language]}
    forms = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    return terms, re.compile(rf"(?P<mark>\*)?(?<![\w-])(?P<form>{forms})(?![\w-])(?(mark)\*)", re.I)
