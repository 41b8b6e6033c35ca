"""The rulebooks on offer to this visitor, by their value in a form."""

from flask import g, session

from ...drills.selection import Selection
from ...engine.rulebooks import RULEBOOKS, Rulebook
from ...i18n import N_
from ...school.classes import classrooms as classes
from ...school.classes import house_rules
from .context import db, settings, visitor
from .forms import read_choice
from .language import words


def rulebooks(current: Rulebook | None = None) -> dict[str, Rulebook]:
    """The default comes first. `current` is a book that something already has, and may keep."""
    if "rulebooks" not in g:
        person, default = visitor(), _default().rules
        g.rulebooks = {default.id if default == RULEBOOKS[default.id] else "house": default, **RULEBOOKS}
        if person and person.role == "instructor":
            g.rulebooks |= {f"house-{key}": book for key, book in house_rules.owned_by(db(), person).items()}
    offered: dict[str, Rulebook] = g.rulebooks
    return offered if current is None or current in offered.values() else {"current": current, **offered}


def rulebook_key(rules: Rulebook, keep: bool = False) -> str:
    return next((key for key, book in rulebooks(rules if keep else None).items() if book == rules), rules.id)


def read_rulebook_choice(current: Rulebook | None = None) -> Rulebook:
    offered = rulebooks(current)
    return offered[read_choice("rules", offered, words()(N_("Rulebook")))]


def usual_selection() -> Selection:
    """A trainee's class sets it. Others get the book that they last chose."""
    person, default = visitor(), _default()
    if person and person.classroom:
        return default
    return Selection(rules=rulebooks().get(session.get("choice", {}).get("rules", [""])[0], default.rules))


def _default() -> Selection:
    person = visitor()
    if person and person.classroom:
        return classes.practice_selection(person.classroom)
    return Selection(rules=settings().rules)
