"""A class's trainees: the roster and its slips, and looking after one trainee."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...formats.names import name_key
from ...formats.roster import read_pasted, read_roster
from ...i18n import N_
from ...school.assignments import attempts
from ...school.classes import enrolments as enrolment
from ...school.reports import personal_data
from ..core import access, network
from ..core.context import db
from ..core.downloads import download
from ..core.forms import field, form_on, read_upload, redirect_to
from ..core.language import words

blueprint = Blueprint("trainees", __name__, url_prefix="/teach")


@blueprint.get("/classes/<int:class_id>/trainees")
def index(class_id: int) -> str:
    classroom = access.classroom(class_id)
    return render_template(
        "teach/trainees/index.html",
        classroom=classroom,
        trainees=enrolment.trainees(db(), classroom),
        removed=enrolment.trainees(db(), classroom, removed=True),
    )


@blueprint.post("/classes/<int:class_id>/trainees")
@form_on(index)
def preview_roster(class_id: int) -> ResponseReturnValue:
    classroom = access.classroom(class_id)
    names = read_roster(read_upload()) if request.files.get("file") else read_pasted(field("names"))
    return _preview(class_id, enrolment.preview_roster(db(), classroom, names))


def _preview(class_id: int, preview: enrolment.RosterPreview | None = None) -> str:
    return render_template("teach/trainees/preview.html", classroom=access.classroom(class_id), preview=preview)


@blueprint.post("/classes/<int:class_id>/roster")
@form_on(_preview)
def add_roster(class_id: int) -> ResponseReturnValue:
    names = filter(str.strip, field("checked").splitlines())
    added = enrolment.add_roster(db(), access.classroom(class_id), names)
    flash(words().ngettext("%(num)s place added.", "%(num)s places added.", len(added)))
    return redirect_to(".slips", class_id=class_id)


@blueprint.get("/classes/<int:class_id>/slips")
def slips(class_id: int) -> str:
    classroom = access.classroom(class_id)
    return render_template(
        "teach/trainees/slips.html",
        classroom=classroom,
        trainees=[trainee for trainee in enrolment.trainees(db(), classroom) if trainee.slip],
        address=network.class_address(classroom),
        obstacle=network.obstacle(classroom),
    )


@blueprint.post("/classes/<int:class_id>/unblock")
def unblock(class_id: int) -> ResponseReturnValue:
    enrolment.clear_blocks(db(), access.classroom(class_id))
    flash(words()(N_("Everyone in this class can try their code and password again.")))
    return redirect_to(".index", class_id=class_id)


@blueprint.get("/trainees/<int:trainee_id>")
def one(trainee_id: int) -> str:
    trainee = access.pupil(trainee_id)
    classroom = access.classroom(trainee.classroom_id or 0)
    return render_template(
        "teach/trainees/one.html",
        trainee=trainee,
        classroom=classroom,
        standings=attempts.standings(db(), trainee),
        address=network.class_address(classroom),
    )


@blueprint.post("/trainees/<int:trainee_id>")
@form_on(one)
def rename(trainee_id: int) -> ResponseReturnValue:
    enrolment.rename(db(), access.pupil(trainee_id), field("name"))
    return redirect_to(".one", trainee_id=trainee_id)


@blueprint.post("/trainees/<int:trainee_id>/<any(reset_password, remove, restore):change>")
@form_on(one)
def change(trainee_id: int, change: str) -> ResponseReturnValue:
    trainee = access.pupil(trainee_id)
    if bool(trainee.removed_at) == (change == "restore"):
        {"reset_password": enrolment.reset_password, "remove": enrolment.remove, "restore": enrolment.restore}[change](
            db(), trainee
        )
    return redirect_to(".one", trainee_id=trainee_id)


@blueprint.get("/trainees/<int:trainee_id>/data")
def data(trainee_id: int) -> ResponseReturnValue:
    trainee = access.pupil(trainee_id)
    return download(personal_data.export(db(), trainee, unreleased=True), trainee.name, "json")


@blueprint.post("/trainees/<int:trainee_id>/erase")
@form_on(one)
def erase(trainee_id: int) -> ResponseReturnValue:
    trainee = access.pupil(trainee_id)
    class_id = trainee.classroom_id
    if name_key(field("confirm")) != name_key(trainee.name):
        raise Refusal(N_("Nothing was deleted: type the trainee’s name to confirm."))
    personal_data.erase(db(), trainee)
    flash(words()(N_("The trainee and all their results are deleted.")))
    return redirect_to(".index", class_id=class_id)
