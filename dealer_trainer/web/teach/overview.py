"""An instructor's first page: their classes, courses, sets and rulebooks, and inviting a colleague."""

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from ...school.accounts import instructors
from ...school.classes import classrooms, house_rules
from ...school.courses import library
from ...school.courses.ready_made import READY_MADE
from ...school.sets import drill_sets
from ..core import access, network
from ..core.context import db
from ..core.use_cases import redirect_to, use_case

blueprint = Blueprint("teach", __name__, url_prefix="/teach")


@blueprint.get("")
def index() -> str:
    instructor = access.instructor()
    return render_template(
        "teach/index.html",
        classes=classrooms.taught_by(db(), instructor),
        archived=classrooms.taught_by(db(), instructor, archived=True),
        courses=library.owned_by(db(), instructor),
        ready_made=READY_MADE,
        sets=drill_sets.owned_by(db(), instructor),
        houses=house_rules.owned_by(db(), instructor),
    )


@blueprint.post("/invite")
@use_case()
def invite() -> ResponseReturnValue:
    access.instructor()
    return redirect_to(".invited", token=instructors.invite(db()))


@blueprint.get("/invite/<token>")
def invited(token: str) -> str:
    access.instructor()
    if not instructors.is_open(db(), token):
        abort(404, instructors.why_closed(db()))
    link = network.addresses()[0] + url_for("sign_in.invitation", token=token)
    return render_template("teach/invited.html", link=link, days=instructors.INVITATION_LIFE.days)
