"""A trainee's classes: what is assigned, and starting it."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...school.accounts import guests
from ...school.assignments import attempts, terms
from ...school.assignments.standings import standings
from ..core import access
from ..core.context import db, rng
from ..core.templating import run_address
from ..core.use_cases import use_case

blueprint = Blueprint("my_class", __name__, url_prefix="/class")


@blueprint.get("")
def index() -> ResponseReturnValue:
    person = access.trainee()
    if not person.current_enrolments:
        return redirect(url_for("joining.code_page"))
    places = person.current_enrolments
    work = [one for place in places for one in standings(db(), [place], terms.given_to(db(), place.classroom))[0]]
    # What can be done now comes first. The rest keeps the order in which it was given.
    work.sort(key=lambda one: (not one.current, bool(one.why_cannot_start), bool(one.attempts), one.assignment.id))
    return render_template(
        "exam/my_class.html",
        classrooms=[place.classroom for place in places],
        standings=work,
        offer_waits=guests.has_open_offer(db(), person),
    )


@blueprint.post("/start/<int:assignment_id>")
@use_case(index)
def start(assignment_id: int) -> ResponseReturnValue:
    assignment, place = access.own_assignment(assignment_id)
    attempt = attempts.start(db(), assignment, place, rng(), request.form.get("attempt", type=int))
    return redirect(run_address(attempt), 303)
