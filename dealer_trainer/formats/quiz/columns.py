"""Telling what each column of a spreadsheet of questions holds, from its head in English or French."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ...errors import Refusal
from ...i18n import N_
from ..names import name_key
from .answers import LETTERS

MOST_COLUMNS = 100
_LONGEST_HEAD = 100

# All are matched against a head's words, folded and run together.
_CHOICE = re.compile(rf"(?:choice|option|answer|answeroption|choix|reponse|proposition)?([{LETTERS}1-8])")
_FIELDS = {
    "prompt": re.compile("questions?(text)?|prompt|stem|enonce|(texte|intitule|libelle)delaquestion"),
    "answer": re.compile(
        "(correct|right)?answers?(key|letters?)?|correcte?(choices?|options?|letters?)?|key|solution|corrige|"
        "(bonnes?)?reponses?(correctes?|exactes?|justes?)?"
    ),
    "explanation": re.compile("explanations?|feedback|why|rationale|explications?|pourquoi|justification"),
    "reference": re.compile("references?|ref|source|(house)?manual(reference)?|manuel"),
    "topic": re.compile("topics?|category|subject|sujet|theme|categorie"),
    "unused": re.compile("(question|q)?(#|n|no|num|number|numero|id)|points?|marks?|(question)?type"),
}
_FRENCH = re.compile("reponse|choix|proposition|enonce|corrige")


class Columns(NamedTuple):
    # The column of the prompt, the answer and each note, and of each choice by its letter.
    known: dict[str, int]
    # The heads of the other columns.
    unknown: dict[int, str]
    headed: frozenset[int]
    # A workbook saves “Vrai” and “True” alike, so the heads have to say which was typed.
    false_and_true: tuple[str, str]


def read_header(heads: Mapping[int, str]) -> Columns | None:
    """Return the columns that a row names, or None if it is no header."""
    if len(heads) > MOST_COLUMNS:
        return None
    words = {column: _run_together(head) for column, head in heads.items()}
    fields = {column: _field(word) for column, word in words.items()}
    named = set(fields.values())
    if "prompt" not in named or not ("answer" in named or {"a", "b"} <= named):
        return None
    known: dict[str, int] = {}
    for column, field in fields.items():
        if field in known:
            message = N_("The columns “%(first)s” and “%(second)s” are for the same thing. Rename or remove one.")
            raise Refusal(message, first=heads[known[field]], second=heads[column])
        if field and field != "unused":
            known[field] = column
    unknown = {column: heads[column] for column, field in fields.items() if not field}
    is_french = any(map(_FRENCH.search, words.values()))
    return Columns(known, unknown, frozenset(heads), ("Faux", "Vrai") if is_french else ("False", "True"))


def _run_together(head: str) -> str:
    """Return a head's words, without a remark in brackets such as “(optional)”."""
    if len(head) > _LONGEST_HEAD:
        return ""
    return "".join(re.findall(r"[a-z0-9#]", re.sub(r"\((?!\w\))[^()]*\)|\(s\)", "", name_key(head))))


def _field(words: str) -> str | None:
    if choice := _CHOICE.fullmatch(words):
        return LETTERS[int(choice[1]) - 1] if choice[1].isdigit() else choice[1]
    return next((field for field, pattern in _FIELDS.items() if pattern.fullmatch(words)), None)
