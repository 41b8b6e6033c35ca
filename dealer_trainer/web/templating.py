"""What templates may use besides their arguments."""

import re
from typing import Any

from flask import Flask
from jinja2 import StrictUndefined
from markupsafe import Markup, escape

from ..drills.skills import SKILLS, TRAPS
from ..drills.words import books, names
from ..drills.words.translator import LANGUAGES
from . import context, language
from .settings import HTMX_INTEGRITY

_RUN = re.compile(r"\(?\b(?:10|[2-9AJQK])(?:-(?:10|[2-9AJQK]))+\b")


def clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes}:{seconds:02}"


def unbroken(text: str) -> Markup:
    """Keep a run of ranks such as 8-6-4-2-A on one line."""
    return Markup(_RUN.sub(r'<span class="run">\g<0></span>', str(escape(text))))


def install(app: Flask) -> None:
    environment = app.jinja_env
    environment.undefined = StrictUndefined
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.policies["ext.i18n.trimmed"] = True
    shared: dict[str, Any] = {
        "SKILLS": SKILLS,
        "TRAPS": TRAPS,
        "GAME_NAMES": names.GAME_NAMES,
        "LANGUAGES": LANGUAGES,
        "HTMX_INTEGRITY": HTMX_INTEGRITY,
        "settings": context.settings,
        "rulebook_key": context.rulebook_key,
        "words": language.words,
        "chosen": language.chosen,
        "switch_url": language.switch_url,
    }
    environment.globals.update(shared)
    environment.filters.update(
        clock=clock,
        unbroken=unbroken,
        rank_index=names.rank_index,
        card_name=lambda card: names.card_name(card, language.words()),
        book_name=lambda rules: books.book_name(rules, language.words()),
        number=lambda amount: language.words().number(amount),
    )
