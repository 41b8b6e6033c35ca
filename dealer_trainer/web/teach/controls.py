"""Running an exam: opening, pausing, extending, collecting and reopening it, voiding, and releasing its results."""

from collections.abc import Callable

from flask import Response, abort, flash, request

from ...school.assignments import amendments, standings, timekeeping
from ...school.classes import enrolments
from ...school.runs import clock
from ...school.storage.tables import Assignment
from ..exam.review import ReopenForm
from ..forms import FormBlueprint, read_choice, redirect_to
from ..request import GONE, N_, _, access, db
from .assignment_forms import ExtendForm
from .assignments import index, may_end

blueprint = FormBlueprint("controls", __name__, url_prefix="/teach/assignments/<int:assignment_id>")

# By the value of the button that was pressed.
_SWITCHES: dict[str, Callable[[Assignment], None]] = {
    "open": timekeeping.open_exam,
    "close": lambda assignment: timekeeping.close_exam(db(), assignment),
    "pause": timekeeping.pause,
    "resume": lambda assignment: timekeeping.resume(db(), assignment),
    "release": lambda assignment: setattr(assignment, "released", True),
    "hold": lambda assignment: setattr(assignment, "released", False),
    "close-desk": lambda assignment: setattr(assignment, "closes_desk", True),
    "open-desk": lambda assignment: setattr(assignment, "closes_desk", False),
}


@blueprint.use_case("", index, ExtendForm)
def switch(assignment_id: int) -> Response:
    assignment = access.assignment(assignment_id)
    change = read_choice("change", N_("Exam"), [*_SWITCHES, "extend"])
    if change == "extend":
        return _extend(assignment)
    _SWITCHES[change](assignment)
    if "on_board" in request.form:
        return redirect_to("classes.index", class_id=assignment.classroom_id)
    return _back(assignment)


def _extend(assignment: Assignment) -> Response:
    minutes = ExtendForm().read().extension.data
    timekeeping.extend(db(), assignment, minutes)
    flash(_.ngettext("%(num)s minute added.", "%(num)s minutes added.", minutes))
    if assignment.due_at and assignment.due_at <= clock.time_for(assignment):
        flash(_(standings.PAST_DUE))
    return _back(assignment, reopen=minutes)


@blueprint.use_case("/collect", index)
def collect(assignment_id: int) -> Response:
    assignment = access.assignment(assignment_id)
    trainee = None
    if only := request.form.get("trainee"):
        listed = enrolments.trainees(db(), assignment.classroom)
        trainee = next((one for one in listed if str(one.id) == only), None) or abort(404, GONE)
    if count := timekeeping.collect(db(), assignment, trainee, may_end()):
        flash(_.ngettext("%(num)s attempt collected.", "%(num)s attempts collected.", count))
    else:
        flash(_("There is nothing left to collect."))
    return _back(assignment)


@blueprint.use_case("/reopen", index)
def reopen(assignment_id: int) -> Response:
    """Reopen for those of the trainees listed whose time is still up."""
    assignment = access.assignment(assignment_id)
    minutes = ReopenForm().read().minutes.data
    listed = request.form.getlist("trainee", type=int)
    trainees = [one for one in enrolments.trainees(db(), assignment.classroom) if one.id in listed]
    attempts = [one.timed_out for one in standings.class_standings(db(), assignment, trainees) if one.timed_out]
    for attempt in attempts:
        amendments.reopen(db(), attempt, minutes, access.instructor())
    flash(_.ngettext("%(num)s attempt is open again.", "%(num)s attempts are open again.", len(attempts)))
    return _back(assignment)


@blueprint.use_case("/void/<int:entry_id>")
def void(assignment_id: int, entry_id: int) -> Response:
    assignment = access.assignment(assignment_id)
    entry = access.entry(assignment.set_id, entry_id)
    amendments.set_voided(db(), assignment, entry, request.values.get("void") == "yes")
    return redirect_to("gradebook.questions", assignment_id=assignment_id, _anchor=f"q{entry.place}")


def _back(assignment: Assignment, **query: object) -> Response:
    return redirect_to("assignments.index", assignment_id=assignment.id, **query)
