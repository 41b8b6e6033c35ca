"""Reading the forms that describe a set and its sections."""

from flask import request

from ...drills.answers.chips import plain_digits
from ...drills.selection import LEVELS, Selection
from ...drills.skills import SKILLS
from ...engine.rulebooks import Rulebook
from ...engine.table import FEWEST_PLAYERS, MOST_PLAYERS, Stakes
from ...formats.amounts import stakes_from
from ...i18n import N_
from ...school.sets.drill_sets import Setup
from ..core.forms import field, read_choice, read_optional_number
from ..core.language import words
from ..core.rulebooks import read_rulebook_choice

_AMOUNTS = ("ante", "bring_in", "small_bet", "big_bet")


def read_setup(current: Rulebook | None = None) -> Setup:
    players = read_optional_number("players", words()(N_("Players")), FEWEST_PLAYERS, MOST_PLAYERS)
    return Setup(read_rulebook_choice(current), read_stakes(), players)


def read_stakes() -> Stakes | None:
    """None if no amount is given."""
    if not any(field(name).strip() for name in _AMOUNTS):
        return None
    amounts = {name: plain_digits(field(name)) for name in _AMOUNTS}
    cents = any("." in amount for amount in amounts.values())
    chip = plain_digits(field("chip")) or ("0.05" if cents else "1")
    return stakes_from(amounts | {"ante": amounts["ante"] or "0", "chip": chip})


def read_level() -> int | None:
    level = read_choice("level", [*LEVELS, "mix"], words()(N_("Level")))
    return None if level == "mix" else int(level)


def read_section() -> Selection:
    skill = read_choice("skill", ["", *SKILLS], words()(N_("Skill")))
    return Selection(
        skills=(skill,) if skill else (),
        games=tuple(dict.fromkeys(request.form.getlist("game"))),
        level=read_level(),
        traps=tuple(dict.fromkeys(request.form.getlist("trap"))),
    )
