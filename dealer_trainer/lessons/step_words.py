"""A step's text, with the trainee's own rulebook written into it."""

import re
from collections.abc import Iterable

from ..cardroom.room import Room
from ..drills.words.books import book_name, rule_in_game
from ..engine import SETTINGS, Rulebook
from ..i18n import Translator, translator
from .glossary import Piece, Term, pieces
from .path import Step


def step_pieces(step: Step, rules: Rulebook, _: Translator) -> list[Piece]:
    """A step's own words, cut at their terms.

    `{book}` is the trainee's rulebook, and a setting's name stands for its rule at the table. These are filled in
    last, so that a house rulebook's name is never read as a mark.
    """
    room = step.dealt_in(Room(rules))
    said = {setting: rule_in_game(setting, room.game, room.rules, _) for setting in SETTINGS}
    said["book"] = book_name(rules, _)
    return [
        piece._replace(words=re.sub(r"\{(\w+)\}", lambda found: said[found[1]], piece.words))
        for piece in _as_written(step, rules, _)
    ]


def step_text(step: Step, rules: Rulebook, _: Translator) -> str:
    """A step's own words, with no marks."""
    return "".join(piece.words for piece in step_pieces(step, rules, _))


def terms_in(steps: Iterable[Step], rules: Rulebook, language: str, *, only_new: bool = False) -> list[Term]:
    """The terms that these steps mark, each once; or only those that they explain."""
    marked = (piece for step in steps for piece in _as_written(step, rules, translator(language)))
    return list(dict.fromkeys(piece.term for piece in marked if piece.term and (piece.explained or not only_new)))


def _as_written(step: Step, rules: Rulebook, _: Translator) -> list[Piece]:
    text = step.in_tournaments if rules.tournament and step.in_tournaments else step.text
    return list(pieces(text, _)) if text else []
