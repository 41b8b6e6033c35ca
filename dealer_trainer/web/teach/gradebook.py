"""Results: the gradebook and its exports, the heat map, question by question, and result sheets."""

from contextlib import suppress

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import ColumnElement

from ...errors import Refusal
from ...formats.sheets import write_csv, write_xlsx
from ...i18n import N_
from ...school.assignments import terms as assignments
from ...school.classes import classrooms as classes
from ...school.classes import enrolments as enrolment
from ...school.progress.workouts import MORE_LIKE_THIS, for_trap
from ...school.reports import gradebook
from ...school.reports import heat_map as analysis
from ...school.sets import drill_sets as sets
from ...school.storage.tables import Classroom
from ...school.storage.texts import LONGEST_TITLE
from ..core import access
from ..core.context import db, rng
from ..core.downloads import download
from ..core.forms import field, form_on, read_choice, redirect_to
from ..core.language import words
from .sets import PAGE

blueprint = Blueprint("gradebook", __name__, url_prefix="/teach")

COLUMNS = 8


@blueprint.get("/classes/<int:class_id>/gradebook")
def index(class_id: int) -> str:
    classroom, given = access.classroom(class_id), assignments.given_to(db(), class_id)
    trainees = enrolment.trainees(db(), classroom, removed=bool(field("removed")))
    # Newest first in pages; the exports hold them all.
    pages = [given[max(end - COLUMNS, 0) : end] for end in range(len(given), 0, -COLUMNS)] or [[]]
    page = min(max(request.args.get("page", 1, type=int), 1), len(pages))
    given = pages[page - 1]
    return render_template(
        "teach/gradebook/index.html",
        classroom=classroom,
        assignments=given,
        rows=gradebook.rows(db(), trainees, given),
        removed=bool(field("removed")),
        page=page,
        pages=len(pages),
    )


@blueprint.get("/classes/<int:class_id>/grades.<any(csv, xlsx):extension>")
def export(class_id: int, extension: str) -> ResponseReturnValue:
    classroom, given, _ = access.classroom(class_id), assignments.given_to(db(), class_id), words()
    trainees = enrolment.trainees(db(), classroom) + enrolment.trainees(db(), classroom, removed=True)
    sheet = gradebook.sheet(gradebook.rows(db(), trainees, given), given, _)
    data = write_csv(sheet, _.language) if extension == "csv" else write_xlsx({_("Gradebook"): sheet})
    return download(data, classroom.name, extension)


@blueprint.get("/classes/<int:class_id>/heat-map")
def heat_map(class_id: int) -> str:
    classroom = access.classroom(class_id)
    given = {str(assignment.id): assignment for assignment in assignments.given_to(db(), class_id)}
    trainees = enrolment.trainees(db(), classroom)
    return render_template(
        "teach/gradebook/heat_map.html",
        classroom=classroom,
        trainees=trainees,
        heat=analysis.heat_map(db(), _answers_in_view(classroom)),
        choices={"": words()(N_("Their recent work")), **{key: assignment.title for key, assignment in given.items()}},
        preselected=field("assignment"),
    )


@blueprint.post("/classes/<int:class_id>/weak-set")
@form_on(heat_map)
def weak_set(class_id: int) -> ResponseReturnValue:
    classroom = access.classroom(class_id)
    weakest = analysis.weakest_traps(analysis.heat_map(db(), _answers_in_view(classroom)).whole)
    usual = classes.practice_selection(classroom)
    setup, entries = sets.Setup(usual.rules), []
    for trap, _tally in weakest:
        # A trap met under another book may not arise under the class's.
        with suppress(Refusal):
            entries += sets.section(setup, for_trap(usual, trap.id), MORE_LIKE_THIS, rng())
    if not entries:
        raise Refusal(N_("No trap stands out yet."))
    title = words()(N_("Weak spots: %(name)s"), name=classroom.name)[:LONGEST_TITLE]
    return redirect_to(
        "sets.index",
        set_id=sets.create(db(), access.instructor(), title, setup, rng().sample(entries, len(entries))).id,
    )


@blueprint.get("/assignments/<int:assignment_id>/questions")
def questions(assignment_id: int) -> str:
    assignment = access.assignment(assignment_id)
    return render_template(
        "teach/gradebook/questions.html",
        assignment=assignment,
        classroom=assignment.classroom,
        per_page=PAGE,
        results=analysis.by_entry(db(), assignment, words()),
    )


@blueprint.get("/classes/<int:class_id>/sheets")
@blueprint.get("/classes/<int:class_id>/sheets/<int:trainee_id>")
def sheets(class_id: int, trainee_id: int | None = None) -> str:
    classroom = access.classroom(class_id)
    trainees = enrolment.trainees(db(), classroom) if trainee_id is None else [access.pupil(trainee_id)]
    return render_template(
        "teach/gradebook/sheets.html",
        classroom=classroom,
        rows=gradebook.rows(db(), trainees, assignments.given_to(db(), class_id)),
        heat=analysis.heat_map(db(), analysis.answers_by(trainees)),
    )


def _answers_in_view(classroom: Classroom) -> ColumnElement[bool]:
    given = {str(assignment.id): assignment for assignment in assignments.given_to(db(), classroom.id)}
    chosen = read_choice("assignment", ["", *given], words()(N_("Assignment")))
    return analysis.answers_to(given[chosen]) if chosen else analysis.answers_by(enrolment.trainees(db(), classroom))
