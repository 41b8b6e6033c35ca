"""Results: course grades, the gradebook, the heat map, question by question, and result sheets."""

from itertools import pairwise

from flask import Response, abort, flash, request

from ...school.assignments import terms
from ...school.assignments.standings import standings
from ...school.classes import classrooms, enrolments
from ...school.courses.timetable import lessons_so_far
from ...school.progress import workouts
from ...school.reports import course_grade, item_analysis
from ...school.reports.heat_map import HeatMap, class_attempts_at, heat_map, recent_runs_of, to_reteach
from ...school.sets import drill_sets, follow_ups, house_questions
from ...school.storage.tables import Classroom, Weights
from ...school.storage.texts import LONGEST_TITLE
from ...school.storage.transactions import unlocked
from ..forms import FormBlueprint, Page, read_choice, redirect_to
from ..forms.fields import Option
from ..request import GONE, N_, _, access, db, page_number, rng
from .assignment_forms import HeatMapForm
from .class_forms import WeightsForm
from .sets import place_of

blueprint = FormBlueprint("gradebook", __name__, url_prefix="/teach")

COLUMNS = 8


@blueprint.get("/classes/<int:class_id>/gradebook")
def index(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    removed = bool(request.args.get("removed"))
    given = terms.given_to(db(), classroom)
    # It opens on the page that ends with the latest results, since a course may be set up weeks ahead.
    latest = terms.latest_attempted(db(), classroom)
    first = max(given.index(latest) + 1 - COLUMNS, 0) if latest else 0
    starts = sorted({0, *range(first % COLUMNS, len(given), COLUMNS)})
    pages = [given[start:end] for start, end in pairwise([*starts, len(given)])]
    page = page_number(len(pages)) if "page" in request.args else starts.index(first) + 1
    return Page(
        "teach/gradebook/index.html",
        classroom=classroom,
        assignments=pages[page - 1],
        rows=standings(db(), enrolments.trainees(db(), classroom, removed), pages[page - 1]),
        latest=latest,
        removed=removed,
        page=page,
        pages=len(pages),
    )


@blueprint.get("/classes/<int:class_id>/grades")
def grades(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    weights = course_grade.weights_of(classroom)
    return Page(
        "teach/gradebook/grades.html",
        classroom=classroom,
        grades=course_grade.course_grades(db(), classroom, enrolments.trainees(db(), classroom)),
        parts=list(zip(course_grade.PART_NAMES, weights, strict=True)),
        form=WeightsForm(**weights._asdict()),
    )


@blueprint.use_case("/classes/<int:class_id>/grades", grades, WeightsForm)
def set_weights(class_id: int) -> Response:
    classroom = access.classroom(class_id)
    classroom.weights = classrooms.checked_weights(Weights(**WeightsForm().read().data))
    flash(_("Saved."))
    return redirect_to(".grades", class_id=class_id)


@blueprint.use_case("/trainees/<int:trainee_id>/excuse")
def excuse(trainee_id: int) -> Response:
    """Leave a piece of work out of one trainee's grade, or count it again."""
    trainee = access.pupil(trainee_id)
    given = {str(one.id): one for one in terms.given_to(db(), trainee.classroom)}
    work = read_choice("work", N_("Assignment"), [*given, "table-test"])
    excused = request.form.get("excused") != "no"
    if work == "table-test":
        trainee.excused_table_test = excused
    else:
        terms.set_excused(db(), given[work], trainee, excused)
    return redirect_to("trainees.one", trainee_id=trainee_id, _anchor="work")


@blueprint.get("/classes/<int:class_id>/heat-map")
def class_heat_map(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    form, heat = _chosen_heat_map(classroom)
    trainees = enrolments.trainees(db(), classroom)
    return Page(
        "teach/gradebook/heat_map.html",
        classroom=classroom,
        trainees=trainees,
        heat=heat,
        form=form,
        weakest=to_reteach(classroom.room, lessons_so_far(db(), classroom), heat.whole),
    )


@blueprint.use_case("/classes/<int:class_id>/weak-set", class_heat_map)
def weak_set(class_id: int) -> Response:
    classroom = access.classroom(class_id)
    room = classroom.room
    lessons = lessons_so_far(db(), classroom)
    with unlocked(db()):
        weakest = [trap.id for trap, _tally in to_reteach(room, lessons, _chosen_heat_map(classroom)[1].whole)]
        contents = follow_ups.deal_for_traps(room, lessons, weakest, workouts.MORE_LIKE_THIS, rng())
    title = _("Weak spots: %(name)s", name=classroom.name)[:LONGEST_TITLE]
    drill_set = drill_sets.create(db(), access.instructor(), title, room, contents, lessons or ())
    return redirect_to("sets.index", set_id=drill_set.id)


@blueprint.get("/assignments/<int:assignment_id>/questions")
def questions(assignment_id: int) -> Page:
    assignment = access.assignment(assignment_id)
    results = item_analysis.by_entry(db(), assignment)
    own = house_questions.ids_written_by(db(), access.instructor())
    return Page(
        "teach/gradebook/questions.html", assignment=assignment, place_of=place_of, results=results, own_questions=own
    )


@blueprint.get("/classes/<int:class_id>/sheets")
@blueprint.get("/classes/<int:class_id>/sheets/<int:trainee_id>")
def sheets(class_id: int, trainee_id: int | None = None) -> Page:
    classroom = access.classroom(class_id)
    trainees = enrolments.trainees(db(), classroom) if trainee_id is None else [access.pupil(trainee_id)]
    if any(trainee.classroom_id != class_id for trainee in trainees):
        abort(404, GONE)
    return Page(
        "teach/gradebook/sheets.html",
        classroom=classroom,
        rows=zip(trainees, standings(db(), trainees, terms.given_to(db(), classroom)), strict=True),
        heat=heat_map(db(), recent_runs_of(trainees)),
    )


def _chosen_heat_map(classroom: Classroom) -> tuple[HeatMapForm, HeatMap]:
    form = HeatMapForm()
    given = {str(one.id): Option(one, one.title) for one in terms.given_to(db(), classroom)}
    form.assignment.options = {"": Option(None, _("Their recent work")), **given}
    chosen = form.read().assignment.data
    runs = class_attempts_at(chosen) if chosen else recent_runs_of(enrolments.trainees(db(), classroom))
    return form, heat_map(db(), runs)
