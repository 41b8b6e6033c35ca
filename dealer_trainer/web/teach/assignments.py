"""Assigning sets, and running an exam while it is live."""

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from ...formats.rulebooks import rulebook_from
from ...i18n import N_
from ...school.assignments import terms as assignments
from ...school.assignments.terms import MOST_ATTEMPTS, MOST_MINUTES, Terms
from ...school.classes import enrolments as enrolment
from ...school.reports import gradebook
from ...school.runs import marks
from ...school.sets import deals
from ...school.sets import drill_sets as sets
from ...school.sets.starters import STARTERS, starter
from ...school.storage.tables import Classroom
from ..core import access
from ..core.context import db, rng
from ..core.forms import field, form_on, read_choice, read_moment, read_number, read_optional_number, redirect_to
from ..core.language import words
from .sets import DISPUTED

blueprint = Blueprint("assignments", __name__, url_prefix="/teach")


@blueprint.get("/classes/<int:class_id>/assign")
def new(class_id: int) -> str:
    classroom, _ = access.classroom(class_id), words()
    own = [drill_set for drill_set, size in sets.owned_by(db(), access.instructor()) if size]
    choices = {
        drill_set.id: _("%(title)s (may have been seen)", title=drill_set.title)
        if assignments.exposure(db(), drill_set)
        else drill_set.title
        for drill_set in own
    }
    starters = {name: _("Ready-made: %(title)s", title=_(title)) for name, title in STARTERS.items()}
    return render_template(
        "teach/assignments/new.html",
        classroom=classroom,
        choices={**choices, **starters},
        terms=Terms(""),
        preselected=field("set"),
    )


@blueprint.post("/classes/<int:class_id>/assign")
@form_on(new)
def create(class_id: int) -> ResponseReturnValue:
    classroom, owner = access.classroom(class_id), access.instructor()
    own = {str(drill_set.id): drill_set for drill_set, _size in sets.owned_by(db(), owner)}
    name = read_choice("set", [*own, *STARTERS], words()(N_("Set")))
    title = own[name].title if name in own else words()(STARTERS[name])
    terms, setup = _read_terms(classroom, title), sets.Setup(rulebook_from(classroom.rules))
    assignments.check_terms(terms, new=True)
    drill_set = own.get(name) or sets.create(db(), owner, terms.title, setup, starter(name, setup, rng()))
    assignment = assignments.assign(db(), classroom, drill_set, terms)
    if places := sets.disputed(db(), drill_set):
        flash(words()(DISPUTED, places=words().all_of(places)))
    return deal(assignment.id)


@blueprint.get("/assignments/<int:assignment_id>")
def index(assignment_id: int) -> str:
    assignment = access.assignment(assignment_id)
    to_deal, deals_in_all = deals.still_to_deal(db(), assignment)
    trainees = enrolment.trainees(db(), assignment.classroom)
    return render_template(
        "teach/assignments/index.html",
        assignment=assignment,
        classroom=assignment.classroom,
        rows=gradebook.rows(db(), trainees, [assignment]),
        exposure=assignments.exposure(db(), assignment.drill_set, but=assignment) if assignment.exam else None,
        to_deal=len(to_deal),
        deals=deals_in_all,
    )


@blueprint.post("/assignments/<int:assignment_id>/deal")
def deal(assignment_id: int) -> ResponseReturnValue:
    deals.deal_ahead(db(), access.assignment(assignment_id), rng())
    return redirect_to(".index", assignment_id=assignment_id)


@blueprint.post("/assignments/<int:assignment_id>")
@form_on(index)
def control(assignment_id: int) -> ResponseReturnValue:
    assignment, _ = access.assignment(assignment_id), words()
    match change := read_choice(
        "change", ("pause", "resume", "extend", "release", "hold", "close-desk", "open-desk"), _("Exam")
    ):
        case "pause":
            assignments.pause(db(), assignment)
        case "resume":
            assignments.resume(db(), assignment)
        case "extend":
            minutes = read_number("extension", _("Minutes"), 1, MOST_MINUTES)
            assignments.extend(db(), assignment, minutes)
            flash(_.ngettext("%(num)s minute added.", "%(num)s minutes added.", minutes))
        case "close-desk" | "open-desk":
            assignment.closes_desk = change == "close-desk"
            db().commit()
        case _:
            assignment.released = change == "release"
            db().commit()
    return redirect_to(".index", assignment_id=assignment_id)


@blueprint.get("/assignments/<int:assignment_id>/terms")
def terms(assignment_id: int) -> str:
    assignment = access.assignment(assignment_id)
    return render_template(
        "teach/assignments/terms.html",
        assignment=assignment,
        classroom=assignment.classroom,
        trainees=enrolment.trainees(db(), assignment.classroom),
        allowances=assignments.allowances(db(), assignment),
    )


@blueprint.post("/assignments/<int:assignment_id>/terms")
@form_on(terms)
def amend(assignment_id: int) -> ResponseReturnValue:
    assignment = access.assignment(assignment_id)
    assignments.amend(db(), assignment, _read_terms(assignment.classroom, assignment.title))
    flash(words()(N_("Saved.")))
    return deal(assignment_id)


@blueprint.post("/assignments/<int:assignment_id>/allowance")
@form_on(terms)
def allow(assignment_id: int) -> ResponseReturnValue:
    assignment, _ = access.assignment(assignment_id), words()
    trainees = {str(trainee.id): trainee for trainee in enrolment.trainees(db(), assignment.classroom)}
    assignments.allow(
        db(),
        assignment,
        trainees[read_choice("trainee", trainees, _("Trainee"))],
        read_optional_number("extra_minutes", _("Extra minutes"), 0, MOST_MINUTES) or 0,
        read_optional_number("extra_attempts", _("Extra attempts"), 0, MOST_ATTEMPTS) or 0,
    )
    flash(_("Saved."))
    return deal(assignment_id)


@blueprint.post("/assignments/<int:assignment_id>/void/<int:entry_id>")
def void(assignment_id: int, entry_id: int) -> ResponseReturnValue:
    assignment = access.assignment(assignment_id)
    entry = access.entry(assignment.set_id, entry_id)
    marks.set_voided(db(), assignment, entry, field("void") == "yes")
    return redirect_to("gradebook.questions", assignment_id=assignment_id, _anchor=f"q{entry.place}")


@blueprint.post("/assignments/<int:assignment_id>/withdraw")
@form_on(terms)
def withdraw(assignment_id: int) -> ResponseReturnValue:
    assignment = access.assignment(assignment_id)
    assignments.withdraw(db(), assignment)
    return redirect_to("classes.index", class_id=assignment.classroom_id)


def _read_terms(classroom: Classroom, usual_title: str) -> Terms:
    _ = words()
    return Terms(
        title=field("title").strip() or usual_title,
        exam=read_choice("kind", ("exam", "practice"), _("Kind")) == "exam",
        own_deals=read_choice("deals", ("same", "own"), _("Questions")) == "own",
        opens_at=read_moment("opens", _("Opens"), classroom.time_zone),
        due_at=read_moment("due", _("Due"), classroom.time_zone),
        minutes=read_optional_number("minutes", _("Time limit in minutes"), 1, MOST_MINUTES),
        attempts=read_number("attempts", _("Attempts"), 1, MOST_ATTEMPTS),
        keep_best=read_choice("keep", ("best", "last"), _("Score that counts")) == "best",
        pass_mark=read_number("pass_mark", _("Pass mark (%%)"), 0, 100),
    )
