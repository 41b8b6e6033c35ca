"""What templates may use besides their arguments."""

from collections.abc import Callable, Hashable
from datetime import datetime, timedelta
from functools import cache, lru_cache
from typing import Any
from zoneinfo import ZoneInfo

import segno
from babel.dates import format_date, format_skeleton, format_time
from babel.numbers import format_percent
from flask import Flask, url_for
from jinja2.utils import LRUCache
from markupsafe import Markup

from ..drills.hands.conduct import MISSES
from ..drills.hints import Help
from ..drills.skills import ASKED_SKILLS, SKILLS, blamed_traps, trap_to_work_on
from ..drills.words import names
from ..drills.words.errors import explain_error
from ..i18n import LANGUAGES
from ..lessons.path import LESSONS, UNITS
from ..school.accounts.people import zone_of
from ..school.courses import activities
from ..school.courses.timetable import lessons_of
from ..school.live import hosting
from ..school.progress import readiness, target_times, verdicts
from ..school.reports import gradebook, heat_map
from ..school.runs import clock as run_clock
from ..school.runs import marks
from ..school.runs.modes import IN_THE_BOX, mode_of
from ..school.runs.numbering import Numbering
from ..school.storage.tables import Run, new_token, now
from . import jinja
from .request import _, context, language, translator
from .room.visitors_room import rulebook_key, rulebook_label, rulebooks, usual_room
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
    shared = environment.globals
    shared.update(
        ASKED_SKILLS=ASKED_SKILLS,
        SKILLS=SKILLS,
        LESSONS=LESSONS,
        lessons_of=lessons_of,
        UNITS=UNITS.values(),
        LANGUAGES=LANGUAGES,
    )
    shared.update(GAME_NAMES=names.GAME_NAMES, KIND_NAMES=activities.KIND_NAMES)
    shared.update(STAGE_NAMES=verdicts.STAGE_NAMES, SKILL_NAMES=verdicts.SKILL_NAMES, SPEEDS=target_times.SPEEDS)
    shared.update(OUTCOME_NAMES=gradebook.OUTCOME_NAMES, STATUS_NAMES=gradebook.STATUS_NAMES)
    shared.update(HTMX_INTEGRITY=HTMX_INTEGRITY, LONGEST_COUNTDOWN=LONGEST_COUNTDOWN, IN_THE_BOX=IN_THE_BOX)
    shared.update(MISSES=MISSES)
    shared.update(_by_name(context.settings, context.visitor, language.chosen, language.switch_url, now))
    shared.update(_by_name(usual_room, rulebooks, rulebook_key))
    shared.update(_by_name(Help, lesson_address, trap_to_work_on, heat_map.weakest_traps, heat_map.weakest_skills))
    shared.update(_by_name(heat_map.house_topics, heat_map.weakest_topics))
    shared.update(_by_name(target_times.speed_of, readiness.ReadyStage))
    shared.update(
        # A page that is shown again after a refusal is given one.
        refused=None,
        live_round_in=lambda classroom: hosting.under_way(context.db(), classroom),
        numbering=lambda run: Numbering(context.db(), run),
        form_token=new_token,
        remembered=_fragment_cache(),
    )
    environment.tests.update(released=marks.shows_results, local=network.is_local)
    environment.filters.update(_by_name(clock, moment, due, day_name, run_clock.deadline, run_clock.seconds_left))
    environment.filters.update(_by_name(qr_code, run_address, network.class_address, network.obstacle))
    environment.filters.update(_by_name(marks.by_skill, rulebook_label, terms.term_list))
    environment.filters.update(
        blamed=blamed_traps,
        explained=lambda refusal: explain_error(refusal, translator()),
        short_date=lambda day: format_skeleton("MMMd", day, locale=_.language),
        class_date=lambda day: format_skeleton("MMMEd", day, locale=_.language),
        weekday=lambda day: format_date(day, "EEE", _.language),
        shortfall=lambda skill: verdicts.shortfall_in_words(skill, translator()),
        days_on=lambda day, count: day + timedelta(days=count),
        day_before=lambda day: day - timedelta(days=1),
        long_date=lambda day: format_date(day, "long", _.language),
        short_number=lambda number: _.short_number(number),
        percent=lambda share: _percent(round(100 * share), language.language()),
        whole_percent=lambda whole: "—" if whole is None else _percent(whole, language.language()),
        mode=mode_of,
        terms=terms.with_terms,
        street_name=lambda street: names.street_name(street, translator()),
    )


def _by_name(*functions: Callable[..., object]) -> dict[str, Any]:
    return {function.__name__: function for function in functions}


@cache
def _percent(whole: int, locale: str) -> str:
    """Format a percentage. Each is kept, because a gradebook shows thousands."""
    return format_percent(whole / 100, locale=locale)
