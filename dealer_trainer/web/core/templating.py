"""What templates may use besides their arguments."""

import re
from collections.abc import Callable, Hashable
from datetime import datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo

import segno
from babel.dates import format_date, format_skeleton, format_time
from babel.numbers import format_decimal, format_percent
from flask import Flask, g, url_for
from jinja2 import StrictUndefined
from jinja2.utils import LRUCache
from markupsafe import Markup, escape

from ...drills.skills import SKILLS, TRAPS, blamed_traps
from ...drills.words import books, names
from ...drills.words.errors import explain_error
from ...engine.rulebooks import RULEBOOKS
from ...i18n import LANGUAGES
from ...school.reports import heat_map
from ...school.reports.gradebook import OUTCOME_NAMES
from ...school.runs import finding, marks
from ...school.runs.modes import MODES, RETRY, mode_of
from ...school.storage.tables import Person, Run, new_token, now
from ..settings import HTMX_INTEGRITY
from . import context, language, network, rulebooks
from .language import translator

FRAGMENTS_KEPT = 500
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
    _, day = translator(), when.astimezone(zone).date()
    ago = (now().astimezone(zone).date() - day).days
    if ago < 2:
        return _("yesterday") if ago == 1 else _("earlier today")
    if ago < 7:
        return _("on %(weekday)s", weekday=format_date(day, "EEEE", _.language))
    return _("on %(date)s", date=format_date(day, "medium", _.language))


def qr_code(address: str) -> Markup:
    return Markup(segno.make_qr(address, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


def run_address(run: Run) -> str:
    """The address that takes a run up again, or shows how it ended."""
    return url_for("practice.summary" if mode_of(run).feedback_at_once else "exam.resume", token=run.token)


def run_to_resume(person: Person) -> Run | None:
    modes = [mode for mode in MODES.values() if mode is not RETRY]
    return next(iter(finding.unfinished(context.db(), person, modes, most=1)), None)


def _fragment_cache() -> Callable[..., Markup]:
    """Make the template function that draws its `call` block once for a key and language, or each time for None."""
    kept: LRUCache = LRUCache(FRAGMENTS_KEPT)

    def remembered(key: Hashable | None, caller: Callable[[], Markup]) -> Markup:
        if key is None:
            return caller()
        drawn: Markup | None = kept.get(key := (key, language.language()))
        if drawn is None:
            drawn = kept[key] = caller()
        return drawn

    return remembered


def install(app: Flask) -> None:
    environment = app.jinja_env
    # Jinja's chain of globals is slow to copy, which it does for every macro file that a page imports.
    environment.make_globals = lambda _own: environment.globals  # type: ignore[assignment]
    environment.undefined = StrictUndefined
    environment.trim_blocks = environment.lstrip_blocks = True
    shared: dict[str, object] = {
        "SKILLS": SKILLS,
        "TRAPS": TRAPS,
        "RULEBOOKS": RULEBOOKS,
        "GAME_NAMES": names.GAME_NAMES,
        "OUTCOME_NAMES": OUTCOME_NAMES,
        "LANGUAGES": LANGUAGES,
        "HTMX_INTEGRITY": HTMX_INTEGRITY,
        "settings": context.settings,
        "rulebooks": rulebooks.rulebooks,
        "rulebook_key": rulebooks.rulebook_key,
        "visitor": context.visitor,
        # An error page asks nothing of the database, which may be what failed.
        "shown_visitor": lambda: None if g.get("broken") else context.visitor(),
        "run_to_resume": run_to_resume,
        "form_token": lambda: g.get("form_token") or g.setdefault("form_token", new_token()),
        "weakest_traps": heat_map.weakest_traps,
        "weakest_skills": heat_map.weakest_skills,
        "now": now,
        "remembered": _fragment_cache(),
        "translator": translator,
        "chosen": language.chosen,
        "switch_url": language.switch_url,
    }
    environment.globals.update(shared)
    environment.tests.update(released=marks.shows_results, local=network.is_local)
    environment.filters.update(
        clock=clock,
        blamed=blamed_traps,
        explained=lambda refusal: explain_error(refusal, translator()),
        qr_code=qr_code,
        day_name=day_name,
        short_date=lambda day: format_skeleton("MMMd", day, locale=language.language()),
        sentence=names.sentence,
        short_number=lambda number: format_decimal(number, locale=language.language()),
        moment=moment,
        percent=lambda share: _percent(round(100 * share), language.language()),
        whole_percent=lambda whole: "—" if whole is None else _percent(whole, language.language()),
        mode=mode_of,
        run_address=run_address,
        unbroken=unbroken,
        rank_index=names.rank_index,
        card_name=lambda card: names.card_name(card, translator()),
        book_name=lambda rules: books.book_name(rules, translator()),
        rulebook_label=rulebooks.rulebook_label,
        number=lambda amount: translator().number(amount),
    )


@cache
def _percent(whole: int, locale: str) -> str:
    """Format a percentage. Each is kept, because a gradebook shows thousands."""
    return format_percent(whole / 100, locale=locale)
