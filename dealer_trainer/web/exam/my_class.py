"""A trainee's classes: what to do today, what is overdue and what is coming, and starting an assignment."""

from flask import Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...school.assignments import attempts
from ...school.live import hosting
from ...school.progress.agenda import agenda_of
from ...school.progress.lesson_places import path_of
from ...school.reports import completion
from ...school.storage.tables import Enrolment
from ...school.table_tests import marking
from ..forms import FormBlueprint, Page, see_other
from ..request import access, db, rng
from ..templating import run_address

blueprint = FormBlueprint("my_class", __name__, url_prefix="/class")


@blueprint.get("")
def index() -> ResponseReturnValue:
    person = access.trainee()
    if not person.current_enrolments:
        return redirect(url_for("joining.code_page"))
    places = sorted(person.current_enrolments, key=lambda place: place.classroom.archived)
    return Page("exam/my_class.html", classes=[_in_class(place) for place in places])


@blueprint.use_case("/start/<int:assignment_id>", index)
def start(assignment_id: int) -> Response:
    assignment, place = access.own_assignment(assignment_id)
    attempt = attempts.start(db(), assignment, place, rng(), request.form.get("attempt", type=int))
    return see_other(run_address(attempt))


def _in_class(place: Enrolment) -> dict[str, object]:
    path = path_of(db(), place.person, place.classroom.room)
    return {
        "classroom": place.classroom,
        "path": path,
        "agenda": agenda_of(db(), place, path),
        "live": hosting.under_way(db(), place.classroom),
        "tests": [(test, marking.percent(test)) for test in marking.attempts_of(db(), place) if test.released],
        "record": completion.record_of(db(), place),
    }
