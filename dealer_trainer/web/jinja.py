"""The Jinja set-up that screen and paper share. It needs no app and no request."""

from collections.abc import Callable
from functools import lru_cache

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from ..drills.words import names
from ..drills.words.chips import chip_face, stacks_in_words
from ..i18n import NC_, Translator
from .table import terms
from .table.chips import rack_data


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
    environment.globals.update(_=gettext, pgettext=pgettext, ngettext=ngettext)
    environment.filters.update(
        card_name=lambda card: names.card_name(card, translator()),
        chip_face=chip_face,
        number=lambda amount: translator().number(amount),
        rack_data=rack_data,
        rank_index=names.rank_index,
        stacks_in_words=lambda stacks: stacks_in_words(stacks, translator()),
        terms=terms.with_terms,
        unbroken=terms.unbroken,
    )


@lru_cache(maxsize=4096)
def _without_values(text: str) -> Markup:
    return Markup(text) % {}
