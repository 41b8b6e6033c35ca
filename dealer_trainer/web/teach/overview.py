"""An instructor's first page: their classes, courses, sets and rulebooks, and their colleagues."""

from flask import Response, abort, flash, request, url_for

from ...school.accounts import admission, instructors
from ...school.classes import classrooms, handing_over, house_rules
from ...school.courses import library, ready_made
from ...school.sets import drill_sets, house_questions
from ..forms import FormBlueprint, Page, redirect_to
from ..request import _, access, db
from ..server import network
from . import eraser

blueprint = FormBlueprint("teach", __name__, url_prefix="/teach")


@blueprint.get("")
def index() -> Page:
    instructor = access.instructor()
    eraser.catch_up()
    return Page(
        "teach/index.html",
        classes=classrooms.taught_by(db(), instructor),
        archived=classrooms.taught_by(db(), instructor, archived=True),
        deleted=[classroom for classroom in classrooms.owned_by(db(), instructor) if classroom.deleted_at],
        courses=library.owned_by(db(), instructor),
        ready_made=ready_made.READY_MADE,
        sets=drill_sets.owned_by(db(), instructor),
        topics=house_questions.by_topic(house_questions.owned_by(db(), [instructor.id])),
        houses=house_rules.owned_by(db(), instructor),
        colleagues={one: handing_over.may_remove(db(), instructor, one) for one in instructors.all_instructors(db())},
        head=instructors.head(db()),
        members_only=admission.is_members_only(db()),
        invitations=instructors.open_invitations(db()),
    )


@blueprint.use_case("/invite")
def invite() -> Response:
    return redirect_to(".invited", token=instructors.invite(db(), made_by=access.instructor().name))


@blueprint.use_case("/invite/revoke")
def revoke() -> Response:
    access.instructor()
    if instructors.revoke(db(), request.form.get("invitation", "")):
        flash(_("The invitation is revoked."))
    else:
        flash(_("That invitation had already been used or revoked. Check the list of instructors."))
    return redirect_to(".index", _anchor="colleagues")


@blueprint.get("/invite/<token>")
def invited(token: str) -> Page:
    access.instructor()
    if not instructors.is_open(db(), token):
        abort(404, instructors.why_closed(db()))
    link = network.addresses()[0] + url_for("sign_in.invitation", token=token)
    return Page("teach/invited.html", link=link, days=instructors.INVITATION_LIFE.days)
