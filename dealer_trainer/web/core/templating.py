"""What templates may use besides their arguments."""

import re
from datetime import datetime, tzinfo
from functools import cache
from typing import Any
from zlib import crc32
from zoneinfo import ZoneInfo

import segno
from babel.dates import format_date, format_skeleton, format_time
from babel.numbers import format_decimal, format_percent
from flask import Flask
from jinja2 import StrictUndefined
from markupsafe import Markup, escape

from ...drills.skills import SKILLS, TRAPS
from ...drills.words import books, names
from ...formats.names import LONGEST_NAME
from ...i18n import LANGUAGES
from ...school.accounts import passwords as accounts
from ...school.assignments import attempts
from ...school.assignments import terms as assignments
from ...school.reports import heat_map as analysis
from ...school.runs import marks
from ...school.storage import texts
from ...school.storage.tables import now
from ..settings import HTMX_INTEGRITY, asset_folder
from . import context, forms, language
from . import rulebooks as offered

_RUN = re.compile(r"\(?\b(?:10|[2-9AJQK])(?:-(?:10|[2-9AJQK]))+\b")


def clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes}:{seconds:02}"


def unbroken(text: str) -> Markup:
    """Keep a run of ranks such as 8-6-4-2-A on one line."""
    return Markup(_RUN.sub(r'<span class="run">\g<0></span>', str(escape(text))))


def moment(when: datetime, zone: str) -> str:
    local, locale = when.astimezone(ZoneInfo(zone)), language.language()
    return f"{format_date(local, 'medium', locale)}, {format_time(local, 'short', local.tzinfo, locale)}"


def day_name(when: datetime, zone: tzinfo | None) -> str:
    _, day = language.words(), when.astimezone(zone).date()
    ago = (now().astimezone(zone).date() - day).days
    if ago < 2:
        return _("yesterday") if ago else _("earlier today")
    if ago < 7:
        return _("on %(weekday)s", weekday=format_date(day, "EEEE", _.language))
    return _("on %(date)s", date=format_date(day, "medium", _.language))


def qr_code(address: str) -> Markup:
    return Markup(segno.make_qr(address, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


def install(app: Flask) -> None:
    @app.url_defaults
    def stamp_static(endpoint: str, values: dict[str, Any]) -> None:
        """A changed file gets a new address, so browsers can keep the old one for good."""
        if endpoint == "static":
            values["v"] = _stamp(values["filename"])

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
        "LIMITS": {
            "name": LONGEST_NAME,
            "title": texts.LONGEST_TITLE,
            "note": texts.LONGEST_NOTE,
            "password": accounts.SHORTEST_PASSWORD,
        },
        "rulebooks": offered.rulebooks,
        "rulebook_key": offered.rulebook_key,
        "visitor": context.visitor,
        "typed": forms.typed,
        "ticked": forms.ticked,
        "weakest_traps": analysis.weakest_traps,
        "weakest_skills": analysis.weakest_skills,
        "now": now,
        "zip": zip,
        "words": language.words,
        "chosen": language.chosen,
        "switch_url": language.switch_url,
    }
    environment.globals.update(shared)
    environment.tests.update(over=assignments.is_over, released=attempts.shows_results)
    environment.filters.update(
        clock=clock,
        qr_code=qr_code,
        day_name=day_name,
        short_date=lambda day: format_skeleton("MMMd", day, locale=language.language()),
        sentence=names.sentence,
        translated=lambda message: language.words()(message),
        short_number=lambda number: format_decimal(number, locale=language.language()),
        moment=moment,
        local_input=lambda when, zone: when and when.astimezone(ZoneInfo(zone)).strftime("%Y-%m-%dT%H:%M"),
        percent=lambda share: _percent(round(100 * share), language.language()),
        score=lambda attempt: _percent(marks.percent(attempt), language.language()),
        seconds_taken=attempts.seconds_taken,
        seconds_left=attempts.seconds_left,
        unbroken=unbroken,
        rank_index=names.rank_index,
        card_name=lambda card: names.card_name(card, language.words()),
        book_name=lambda rules: books.book_name(rules, language.words()),
        number=lambda amount: language.words().number(amount),
    )


@cache
def _percent(whole: int, locale: str) -> str:
    """Kept, because a gradebook shows thousands."""
    return format_percent(whole / 100, locale=locale)


@cache
def _stamp(filename: str) -> str:
    return f"{crc32((asset_folder('static') / filename).read_bytes()):x}"
