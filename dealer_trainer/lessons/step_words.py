"""A step's text, with the trainee's own rulebook written into it."""

from ..drills.words.books import book_name, rule_in_game
from ..engine.rulebooks import SETTINGS, Rulebook
from ..i18n import Translator
from .path import Step


def step_text(step: Step, rules: Rulebook, _: Translator) -> str:
    """A step's own words. `{book}` is the trainee's rulebook, and a setting's name stands for its rule at the table."""
    room = step.room(rules)
    said = {setting: rule_in_game(setting, room.game, room.rules, _) for setting in SETTINGS}
    return step.text[_.language].format(book=book_name(rules, _), **said) if step.text else ""
