"""Assigning a set, an assignment's page, and changing its terms."""

from flask import Response, abort, flash, render_template, request

from ...school.assignments import attempts, terms
from ...school.assignments.standings import PAST_DUE, class_standings, standing
from ...school.assignments.timekeeping import WouldEndAttempts
from ...school.classes import enrolments
from ...school.courses import activities
from ...school.sets import dealing, deals, drill_sets, entries, exam_cards, house_exams
from ...school.storage.tables import Assignment
from ...school.storage.transactions import transaction, unlocked
from ..forms import FormBlueprint, OnceCommitted, Outcome, Page, Refused, redirect_to
from ..request import GONE, _, access, db, rng
from .assignment_forms import AllowanceForm, AssignForm, ExtendForm, TermsForm
from .sets import warn_of_disputes

blueprint = FormBlueprint("assignments", __name__, url_prefix="/teach")


@blueprint.app_errorhandler(WouldEndAttempts)
def ask_before_ending(ending: WouldEndAttempts) -> tuple[Page, int]:
    """Say how many attempts a form would end, and offer to send it again with that agreed."""
    assignment = access.assignment((request.view_args or {})["assignment_id"])
    sent = [(name, value) for name, value in request.form.items(multi=True) if not name.endswith(("_token", "may_end"))]
    page = Page("teach/assignments/ending.html", assignment=assignment, count=ending.count, sent=sent)
    return page, 409


def may_end() -> int:
    """How many attempts the instructor has agreed to end."""
    return request.form.get("may_end", 0, type=int)


@blueprint.get("/classes/<int:class_id>/assign")
def new(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    form = AssignForm(classroom)
    form.set.raw_data = request.args.getlist("set")
    return Page("teach/assignments/new.html", classroom=classroom, form=form)


@blueprint.use_case("/classes/<int:class_id>/assign", new, AssignForm)
def create(class_id: int) -> Outcome:
    classroom = access.classroom(class_id)
    form = AssignForm(classroom).read()
    if isinstance(chosen := form.set.data, str):
        agreed = form.terms(_(dealing.STARTERS[chosen]))
        with unlocked(db()):
            contents = dealing.starter(chosen, classroom.room, rng())
        drill_set = drill_sets.create(db(), access.instructor(), agreed.title, classroom.room, contents)
    else:
        drill_set = access.own_set(chosen)
        with unlocked(db()):
            warn_of_disputes(entries.in_order(db(), drill_set))
        agreed = form.terms(drill_set.title)
    assignment = terms.assign(db(), classroom, drill_set, agreed)
    if not assignment.exam and house_exams.places_held(db(), drill_set.id):
        flash(_("This homework shows the answers to house questions that are in an exam whose results are not out."))
    return _deal_and_show(assignment)


@blueprint.get("/assignments/<int:assignment_id>")
def index(assignment_id: int) -> Page:
    assignment = access.assignment(assignment_id)
    needed = attempts.variants_needed(db(), assignment)
    standings = class_standings(db(), assignment, enrolments.trainees(db(), assignment.classroom))
    # After more minutes were given: to everyone, or to one trainee.
    minutes = request.args.get("reopen", type=int)
    only = request.args.get("trainee", type=int)
    return Page(
        "teach/assignments/index.html",
        assignment=assignment,
        standings=standings,
        dealt_afresh=attempts.first_deal(db(), assignment) != deals.ORIGINAL,
        known=sum(entry.picked for entry in exam_cards.seen_entries(db(), assignment)) if assignment.exam else 0,
        house_seen=house_exams.places_seen(db(), assignment) if assignment.exam else [],
        stood_in=not assignment.exam and bool(exam_cards.held_for_exams(db(), assignment.drill_set)),
        to_deal=len(deals.incomplete(db(), assignment.drill_set, needed)),
        deals=len(needed),
        extending=ExtendForm(),
        reopen_minutes=minutes,
        not_reached=[one for one in standings if minutes and one.timed_out and only in (None, one.trainee.id)],
    )


@blueprint.use_case("/assignments/<int:assignment_id>/deal")
def deal(assignment_id: int) -> Response:
    attempts.deal_ahead(db(), access.assignment(assignment_id), rng())
    return redirect_to(".index", assignment_id=assignment_id)


@blueprint.get("/assignments/<int:assignment_id>/terms")
def terms_page(assignment_id: int, refused: Refused | None = None) -> str:
    assignment = access.assignment(assignment_id)
    trainees = enrolments.trainees(db(), assignment.classroom)
    allowed = terms.allowances(db(), assignment)
    forms = {one.id: AllowanceForm([one], allowed[one.id]) for one in trainees if one.id in allowed}
    allowing = AllowanceForm(trainees)
    forms.get(request.form.get("row", 0, type=int), allowing).shown(refused)
    # Not a `Page`, which could not tell which of these forms of one class was sent.
    return render_template(
        "teach/assignments/terms.html",
        assignment=assignment,
        form=TermsForm.of(assignment).shown(refused),
        allowed=[(one, forms[one.id]) for one in trainees if one.id in forms],
        allowing=allowing,
        refused=refused,
    )


@blueprint.use_case("/assignments/<int:assignment_id>/terms", terms_page, TermsForm)
def amend(assignment_id: int) -> Outcome:
    assignment = access.assignment(assignment_id)
    form = TermsForm.of(assignment).read()
    terms.amend(db(), assignment, form.terms(assignment.title), may_end())
    flash(_("Saved."))
    return _deal_and_show(assignment)


@blueprint.use_case("/assignments/<int:assignment_id>/allowance", terms_page, AllowanceForm)
def allow(assignment_id: int) -> Outcome:
    assignment = access.assignment(assignment_id)
    form = AllowanceForm(enrolments.trainees(db(), assignment.classroom)).read()
    trainee = form.trainee.data or abort(404, GONE)
    gained = terms.allow(db(), assignment, trainee, form.extra_minutes.data, form.extra_attempts.data, may_end())
    flash(_("Saved."))
    if standing(db(), assignment, trainee).why_cannot_start == PAST_DUE:
        flash(_("Even so, the due date has passed for %(name)s.", name=trainee.name))
    return _deal_and_show(assignment, **({"reopen": gained, "trainee": trainee.id} if gained > 0 else {}))


@blueprint.use_case("/assignments/<int:assignment_id>/withdraw", terms_page)
def withdraw(assignment_id: int) -> Response:
    assignment = access.assignment(assignment_id)
    activities.withdraw(db(), assignment)
    return redirect_to("classes.index", class_id=assignment.classroom_id)


def _deal_and_show(assignment: Assignment, **query: object) -> Outcome:
    """Lead to an assignment's page, having first dealt what its attempts now need, or a start on it."""

    def deal_ahead() -> None:
        with transaction(db()):
            attempts.deal_ahead(db(), assignment, rng())

    return OnceCommitted(redirect_to(".index", assignment_id=assignment.id, **query), deal_ahead)
