"""An instructor's first page: their classes, courses, sets and rulebooks, and their colleagues."""

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...school.accounts import instructors
from ...school.classes import classrooms, handing_over, house_rules
from ...school.courses import library
from ...school.courses.ready_made import READY_MADE
from ...school.sets import drill_sets
from ..forms.use_cases import redirect_to, use_case
from ..request import access
from ..request.context import db
from ..request.language import _
from ..server import network
from . import eraser

blueprint = Blueprint("teach", __name__, url_prefix="/teach")


@blueprint.get("")
def index() -> str:
    instructor = access.instructor()
    eraser.catch_up()
    return render_template(
        "teach/index.html",
        classes=classrooms.taught_by(db(), instructor),
        archived=classrooms.taught_by(db(), instructor, archived=True),
        deleted=[classroom for classroom in classrooms.owned_by(db(), instructor) if classroom.deleted_at],
        courses=library.owned_by(db(), instructor),
        ready_made=READY_MADE,
        sets=drill_sets.owned_by(db(), instructor),
        houses=house_rules.owned_by(db(), instructor),
        colleagues={one: handing_over.may_remove(db(), instructor, one) for one in instructors.all_instructors(db())},
        head=instructors.head(db()),
        invitations=instructors.open_invitations(db()),
        zone=instructor.time_zone or "UTC",
    )


@blueprint.post("/invite")
@use_case()
def invite() -> ResponseReturnValue:
    return redirect_to(".invited", token=instructors.invite(db(), made_by=access.instructor().name))


@blueprint.post("/invite/revoke")
@use_case()
def revoke() -> ResponseReturnValue:
    access.instructor()
    if instructors.revoke(db(), request.form.get("invitation", "")):
        flash(_("The invitation is revoked."))
    else:
        flash(_("That invitation had already been used or revoked. Check the list of instructors."))
    return redirect_to(".index", _anchor="colleagues")


@blueprint.get("/invite/<token>")
def invited(token: str) -> str:
    access.instructor()
    if not instructors.is_open(db(), token):
        abort(404, instructors.why_closed(db()))
    link = network.addresses()[0] + url_for("sign_in.invitation", token=token)
    return render_template("teach/invited.html", link=link, days=instructors.INVITATION_LIFE.days)
