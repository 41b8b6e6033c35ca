"""What templates may use besides their arguments."""

from collections.abc import Callable, Hashable
from datetime import datetime, timedelta
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

import segno
from babel.dates import format_date, format_skeleton, format_time
from babel.numbers import format_percent
from flask import Flask, url_for
from jinja2.utils import LRUCache
from markupsafe import Markup

from ..drills.hints import Help
from ..drills.skills import SKILLS, TRAPS, blamed_traps, trap_to_work_on
from ..drills.words import books, names
from ..drills.words.errors import explain_error
from ..i18n import LANGUAGES
from ..lessons.path import LESSONS, UNITS
from ..school.accounts.people import zone_of
from ..school.courses import activities
from ..school.live import hosting
from ..school.reports import heat_map
from ..school.reports.board import VERDICT_NAMES
from ..school.reports.gradebook import OUTCOME_NAMES, STATUS_NAMES
from ..school.runs import clock as run_clock
from ..school.runs import marks
from ..school.runs.modes import mode_of
from ..school.storage.tables import Run, new_token, now
from . import jinja
from .request import _, context, language, translator
from .room import rulebooks, visitors_room
from .server import network
from .settings import HTMX_INTEGRITY
from .table import terms
from .table.question_page import lesson_address

FRAGMENTS_KEPT = 500
# In seconds. Further off than this, a deadline is given as a day and an hour.
LONGEST_COUNTDOWN = 12 * 3600


def clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes}:{seconds:02}"


def moment(when: datetime, zone: str) -> str:
    local = when.astimezone(ZoneInfo(zone))
    return f"{format_date(local, 'medium', _.language)}, {format_time(local, 'short', local.tzinfo, _.language)}"


def due(when: datetime, zone: str) -> str:
    local = when.astimezone(ZoneInfo(zone))
    day = format_date(local, "EEEE" if when - now() < timedelta(days=6) else "medium", _.language)
    return _("%(day)s at %(time)s", day=day, time=format_time(local, "HH:mm", local.tzinfo, _.language))


def day_name(when: datetime) -> str:
    """Name a past day, as it was in the visitor's time zone."""
    zone = zone_of(context.visitor())
    day = when.astimezone(zone).date()
    ago = (now().astimezone(zone).date() - day).days
    if ago < 2:
        return _("yesterday") if ago == 1 else _("earlier today")
    if ago < 7:
        return _("on %(weekday)s", weekday=format_date(day, "EEEE", _.language))
    return _("on %(date)s", date=format_date(day, "medium", _.language))


@lru_cache(maxsize=16)
def qr_code(address: str) -> Markup:
    return Markup(segno.make_qr(address, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


def run_address(run: Run) -> str:
    """The address that takes a run up again, or shows how it ended."""
    return url_for("practice.summary" if mode_of(run).feedback_at_once else "exam.resume", token=run.token)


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
    jinja.set_up(environment, translator)
    shared: dict[str, object] = {
        "SKILLS": SKILLS,
        "TRAPS": TRAPS,
        "LESSONS": LESSONS,
        "UNITS": UNITS.values(),
        "GAME_NAMES": names.GAME_NAMES,
        "OUTCOME_NAMES": OUTCOME_NAMES,
        "STATUS_NAMES": STATUS_NAMES,
        "KIND_NAMES": activities.KIND_NAMES,
        "VERDICT_NAMES": VERDICT_NAMES,
        "LANGUAGES": LANGUAGES,
        "HTMX_INTEGRITY": HTMX_INTEGRITY,
        "settings": context.settings,
        "rulebooks": rulebooks.rulebooks,
        "rulebook_key": rulebooks.rulebook_key,
        "lesson_address": lesson_address,
        "visitor": context.visitor,
        # A page that is shown again after a refusal is given one.
        "refused": None,
        "usual_room": visitors_room.usual_room,
        "live_round_in": lambda classroom: hosting.under_way(context.db(), classroom),
        "Help": Help,
        "LONGEST_COUNTDOWN": LONGEST_COUNTDOWN,
        "form_token": new_token,
        "trap_to_work_on": trap_to_work_on,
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
        translated=lambda message: _(message),
        explained=lambda refusal: explain_error(refusal, translator()),
        qr_code=qr_code,
        day_name=day_name,
        short_date=lambda day: format_skeleton("MMMd", day, locale=_.language),
        class_date=lambda day: format_skeleton("MMMEd", day, locale=_.language),
        day_before=lambda day: day - timedelta(days=1),
        long_date=lambda day: format_date(day, "long", _.language),
        sentence=names.sentence,
        short_number=lambda number: _.short_number(number),
        moment=moment,
        percent=lambda share: _percent(round(100 * share), language.language()),
        whole_percent=lambda whole: "—" if whole is None else _percent(whole, language.language()),
        mode=mode_of,
        deadline=run_clock.deadline,
        run_address=run_address,
        terms=terms.with_terms,
        term_list=terms.term_list,
        due=due,
        class_address=network.class_address,
        game_name=lambda game: _(names.GAME_NAMES[game]),
        street_name=lambda street: names.street_name(street, translator()),
        book_name=lambda rules: books.book_name(rules, translator()),
        rulebook_label=rulebooks.rulebook_label,
    )


@cache
def _percent(whole: int, locale: str) -> str:
    """Format a percentage. Each is kept, because a gradebook shows thousands."""
    return format_percent(whole / 100, locale=locale)
