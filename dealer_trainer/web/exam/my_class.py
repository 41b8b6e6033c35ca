"""A trainee's class: what is assigned, and starting it."""

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...school.assignments import attempts
from ...school.storage.tables import Assignment
from ..core import access
from ..core.context import db, rng
from ..core.forms import form_on, redirect_to

blueprint = Blueprint("my_class", __name__, url_prefix="/class")


@blueprint.get("")
def index() -> str:
    trainee = access.trainee()
    if trainee.classroom is None:
        abort(redirect(url_for("account.code_page")))
    standings = attempts.standings(db(), trainee)
    # What can be done now comes first, then the newest.
    standings.sort(key=lambda one: (not one.current, bool(one.bar), bool(one.attempts), -one.assignment.id))
    return render_template("exam/my_class.html", trainee=trainee, standings=standings)


@blueprint.post("/start/<int:assignment_id>")
@form_on(index)
def start(assignment_id: int) -> ResponseReturnValue:
    trainee, assignment = access.trainee(), db().get(Assignment, assignment_id)
    if assignment is None or assignment.classroom_id != trainee.classroom_id:
        abort(404)
    attempt = attempts.start(db(), assignment, trainee, rng())
    return redirect_to("exam.resume" if attempt.exam else "practice.summary", token=attempt.token)
