"""Reading what was entered in a form. Each reader raises a `Refusal` that names the field."""

from collections.abc import Collection

from ..drills.answers.kind import only
from ..drills.selection import LEVELS, Selection
from ..drills.skills import SKILLS
from ..drills.words.errors import Refusal
from ..drills.words.translator import N_
from .context import rulebooks
from .language import words

Entered = dict[str, list[str]]


def read_choice(entered: Entered, name: str, known: Collection[str], label: str) -> str:
    if (value := only(entered, name)) not in known:
        raise Refusal(N_("%(field)s: “%(value)s” is not one of the choices."), field=label, value=value)
    return value


def read_selection(entered: Entered) -> Selection:
    _, books = words(), rulebooks()
    skills = tuple(dict.fromkeys(entered.get("skill", ())))
    if not skills:
        raise Refusal(N_("Choose at least one skill."))
    level = read_choice(entered, "level", [*map(str, LEVELS), "mix"], _("Level"))
    return Selection(
        skills=() if set(skills) == set(SKILLS) else skills,
        games=tuple(dict.fromkeys(entered.get("game", ()))),
        rules=books[read_choice(entered, "rules", books, _("Rulebook"))],
        level=None if level == "mix" else int(level),
    )
