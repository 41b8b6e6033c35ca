"""A live round on the projector, with phones or without, step by step. The page has no key until the reveal."""

from flask import Response, request

from ...school.classes import classrooms, enrolments
from ...school.courses.timetable import lessons_so_far
from ...school.live import hosting, tallies
from ...school.reports.board import board_of
from ...school.sets import entries, exam_cards, follow_ups, house_exams
from ...school.storage.tables import LiveRound
from ...school.storage.transactions import unlocked
from ..forms import Form, FormBlueprint, Page, redirect_to
from ..forms.fields import Choice, Option, Options, Ticks
from ..request import N_, _, access, db, rng, translator
from ..table.question_page import render_question

blueprint = FormBlueprint("live", __name__, url_prefix="/teach")

RETEACH_QUESTIONS_A_TRAP = 2


def _countdowns() -> Options[int | None]:
    timed = {str(one): Option(one, _.ngettext("%(num)s second", "%(num)s seconds", one)) for one in (15, 30, 60, 120)}
    return {"": Option(None, _.pgettext("countdown", "None")), **timed}


class LiveRoundForm(Form):
    countdown = Choice(N_("Countdown"), _countdowns)
    top_five = Ticks(N_("At the end"), lambda: {"yes": Option(True, _("Show the top five"))})


@blueprint.use_case("/sets/<int:set_id>/present")
def present(set_id: int) -> Response:
    """Open a round with no phones. It shows the set's own cards, even an exam's, so that one can be gone over."""
    drill_set = access.readable_set(set_id)
    items = [entry.item for entry in entries.in_order(db(), drill_set)]
    return _show(hosting.open_round(db(), access.instructor(), drill_set.title, items, drill_set))


@blueprint.use_case("/classes/<int:class_id>/live/<int:set_id>")
def open_set(class_id: int, set_id: int) -> Response:
    classroom = access.classroom(class_id)
    drill_set = access.readable_set(set_id)
    items = list(exam_cards.show_for_practice(db(), drill_set).values())
    return _show(hosting.open_round(db(), classroom, drill_set.title, items, drill_set))


@blueprint.use_case("/classes/<int:class_id>/reteach")
def reteach(class_id: int) -> Response:
    classroom = access.classroom(class_id)
    with unlocked(db()):
        board = board_of(db(), classroom, enrolments.trainees(db(), classroom), translator(), whole=False)
        traps = [trap.id for trap, _tally in board.reteach]
        lessons = lessons_so_far(db(), classroom)
        dealt = follow_ups.deal_for_traps(classroom.room, lessons, traps, RETEACH_QUESTIONS_A_TRAP, rng())
    return _show(hosting.open_round(db(), classroom, _("What to reteach"), [entry.item for entry in dealt]))


@blueprint.get("/live/<int:live_id>")
def projector(live_id: int) -> Page:
    live = access.hosted_round(live_id)
    if live.ended:
        top = tallies.top_five(db(), live) if live.top_five else []
        return Page("live/ended.html", live=live, score=tallies.score(db(), live), top=top)
    if not live.position:
        classes = [one for one in classrooms.taught_by(db(), access.instructor()) if not one.archived]
        in_exams = house_exams.places_held(db(), live.set_id) if live.set_id else []
        lobby = {"form": LiveRoundForm(), "classes": classes, "in_exams": in_exams}
        return Page("live/lobby.html", live=live, turnout=_turnout(live), **lobby)
    item = hosting.item_on_screen(db(), live)
    return render_question(
        "live/projector.html",
        item.question(),
        solved=live.revealed,
        live=live,
        turnout=_turnout(live),
        left=hosting.seconds_left(live),
        spread=tallies.spread(db(), item, translator()) if live.revealed else None,
    )


@blueprint.get("/live/<int:live_id>/version")
def version(live_id: int) -> dict[str, object]:
    live = access.hosted_round(live_id)
    return {"version": live.version, "turnout": _turnout(live)}


@blueprint.use_case("/live/<int:live_id>/next", projector, LiveRoundForm)
def go_on(live_id: int) -> Response:
    live = access.hosted_round(live_id)
    if _page_is_current(live):
        if not live.position:
            form = LiveRoundForm().read()
            live.countdown_seconds = form.countdown.data
            live.top_five = bool(form.top_five.data)
        hosting.go_on(db(), live)
    return _show(live)


@blueprint.use_case("/live/<int:live_id>/back", projector)
def go_back(live_id: int) -> Response:
    live = access.hosted_round(live_id)
    if _page_is_current(live):
        hosting.go_back(live)
    return _show(live)


@blueprint.use_case("/live/<int:live_id>/another", projector)
def another(live_id: int) -> Response:
    live = access.hosted_round(live_id)
    if _page_is_current(live):
        hosting.another_like_this(db(), live, lessons_so_far(db(), live.classroom), rng())
    return _show(live)


@blueprint.use_case("/live/<int:live_id>/end")
def end(live_id: int) -> Response:
    if not (live := access.hosted_round(live_id)).ended:
        hosting.end(db(), live)
    return _show(live)


def _page_is_current(live: LiveRound) -> bool:
    """Whether the page that asks for a step showed the round as it is: a second screen must not skip a question."""
    return not live.ended and request.form.get("version", type=int) == live.version


def _turnout(live: LiveRound) -> str:
    joined, answered = tallies.turnout(db(), live)
    if live.position:
        return _("%(answered)s of %(count)s", answered=answered, count=joined)
    return _.ngettext("%(num)s phone is in.", "%(num)s phones are in.", joined)


def _show(live: LiveRound) -> Response:
    return redirect_to(".projector", live_id=live.id)
