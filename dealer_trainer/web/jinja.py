"""The Jinja set-up that screen and paper share. It needs no app and no request."""

import re
from collections.abc import Callable
from functools import lru_cache

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from ..drills.house import HOUSE
from ..drills.skills import TRAPS
from ..drills.table.view import TableView
from ..drills.words import names
from ..drills.words.books import book_name
from ..drills.words.chips import chip_face, stacks_in_words
from ..i18n import N_, NC_, Translator

_RUN = re.compile(r"\(?\b(?:10|[2-9AJQK])(?:-(?:10|[2-9AJQK]))+\b")
_NO_TOPIC = N_("No topic")


def set_up(environment: Environment, translator: Callable[[], Translator]) -> None:
    """Give an environment its options, and what it takes to translate and to draw a table."""

    # A message is trusted, and its values are escaped.
    def gettext(message: str, /, **values: object) -> Markup:
        text = translator().catalogue.gettext(message)
        return Markup(text) % values if values else _without_values(text)

    def pgettext(context: str, message: str, /, **values: object) -> Markup:
        return gettext(NC_(context, message), **values)

    def ngettext(singular: str, plural: str, num: int, /, **values: object) -> Markup:
        return Markup(translator().catalogue.ngettext(singular, plural, num)) % {"num": num, **values}

    environment.undefined = StrictUndefined
    environment.trim_blocks = True
    environment.lstrip_blocks = True
    environment.globals.update(_=gettext, pgettext=pgettext, ngettext=ngettext, translator=translator, TRAPS=TRAPS)
    environment.filters.update(
        book_name=lambda rules: book_name(rules, translator()),
        card_name=lambda card: names.card_name(card, translator()),
        chip_face=chip_face,
        game_name=lambda game: translator()(names.GAME_NAMES[game]),
        key_in_words=lambda facts: HOUSE.kind.describe(facts.right, facts, translator()),
        number=lambda amount: translator().number(amount),
        rack_data=rack_data,
        rank_index=names.rank_index,
        sentence=names.sentence,
        stacks_in_words=lambda stacks: stacks_in_words(stacks, translator()),
        topic_name=lambda topic: topic or translator()(_NO_TOPIC),
        translated=lambda message: translator()(message),
        unbroken=unbroken,
    )


def unbroken(text: str) -> Markup:
    """Keep a run of ranks such as 8-6-4-2-A on one line."""
    return Markup(_RUN.sub(r'<span class="one-line">\g<0></span>', str(escape(text))))


def rack_data(table: TableView) -> list[dict[str, object]]:
    """The chips that the pots and bets on a table could be made of, for the scripts that move them."""
    at_stake = sum(pot.amount for pot in table.pots) + sum(seat.in_front for seat in table.seats)
    return [
        {"value": int(value / table.limits.chip), "colour": colour, "face": chip_face(value)}
        for value, colour in table.rack.chips
        if value <= at_stake
    ]


@lru_cache(maxsize=4096)
def _without_values(text: str) -> Markup:
    return Markup(text) % {}
