"""An instructor's desk: their classes, sets and rulebooks, and inviting a colleague."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from ...school.accounts import instructors
from ...school.classes import classrooms as classes
from ...school.classes import house_rules
from ...school.sets import drill_sets as sets
from ..core import access, network
from ..core.context import db

blueprint = Blueprint("teach", __name__, url_prefix="/teach")


@blueprint.get("")
def index() -> str:
    instructor = access.instructor()
    return render_template(
        "teach/index.html",
        classes=classes.taught_by(db(), instructor),
        sets=sets.owned_by(db(), instructor),
        houses=house_rules.owned_by(db(), instructor),
    )


@blueprint.post("/invite")
def invite() -> ResponseReturnValue:
    """Shown once and never stored, so this page is the answer to the POST."""
    access.instructor()
    link = network.addresses()[0] + url_for("account.invitation", token=instructors.invite(db()))
    return render_template("teach/invited.html", link=link, days=instructors.INVITATION_LIFE.days)
