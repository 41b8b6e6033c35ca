"""A class's trainees: the list and its slips, and looking after one trainee."""

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...formats.names import name_key
from ...i18n import N_
from ...school.assignments import terms
from ...school.assignments.standings import standings
from ...school.classes import enrolments
from ...school.reports.board import board_of
from ...school.table_tests import marking
from ..forms.use_cases import Refused, redirect_to, use_case
from ..request import access
from ..request.context import db
from ..request.downloads import personal_data_download
from ..request.language import _, translator
from ..server import network
from .class_forms import EraseTraineeForm, RenameForm, RosterForm

blueprint = Blueprint("trainees", __name__, url_prefix="/teach")


@blueprint.get("/classes/<int:class_id>/trainees")
def index(class_id: int, refused: Refused | None = None) -> str:
    classroom = access.classroom(class_id)
    return render_template(
        "teach/trainees/index.html",
        classroom=classroom,
        trainees=enrolments.trainees(db(), classroom),
        removed=enrolments.trainees(db(), classroom, removed=True),
        form=RosterForm().shown(refused),
        refused=refused,
    )


@blueprint.get("/classes/<int:class_id>/slips")
def slips(class_id: int) -> str:
    classroom = access.classroom(class_id)
    return render_template(
        "teach/trainees/slips.html",
        classroom=classroom,
        trainees=[trainee for trainee in enrolments.trainees(db(), classroom) if trainee.slip],
        address=network.class_address(classroom),
        obstacle=network.obstacle(classroom),
    )


@blueprint.post("/classes/<int:class_id>/unblock")
@use_case()
def unblock(class_id: int) -> ResponseReturnValue:
    enrolments.clear_blocks(db(), access.classroom(class_id))
    flash(_("Everyone in this class can try their code and password again."))
    return redirect_to(".index", class_id=class_id)


@blueprint.get("/trainees/<int:trainee_id>")
def one(trainee_id: int, refused: Refused | None = None) -> str:
    trainee = access.pupil(trainee_id)
    return render_template(
        "teach/trainees/one.html",
        trainee=trainee,
        classroom=trainee.classroom,
        standings=standings(db(), [trainee], terms.given_to(db(), trainee.classroom))[0],
        line=board_of(db(), trainee.classroom, [trainee], translator()).lines[0],
        tests=[(test, marking.percent(test)) for test in marking.attempts_of(db(), trainee)],
        address=network.class_address(trainee.classroom),
        why_no_reset=enrolments.why_no_reset(trainee),
        renaming=RenameForm(name=trainee.name).shown(refused),
        erasing=EraseTraineeForm().shown(refused),
        refused=refused,
    )


@blueprint.post("/trainees/<int:trainee_id>")
@use_case(one, RenameForm)
def rename(trainee_id: int) -> ResponseReturnValue:
    trainee = access.pupil(trainee_id)
    enrolments.rename(db(), trainee, RenameForm(name=trainee.name).read().name.data)
    return redirect_to(".one", trainee_id=trainee_id)


@blueprint.post("/trainees/<int:trainee_id>/reset_password")
@use_case(one)
def reset_password(trainee_id: int) -> ResponseReturnValue:
    enrolments.reset_password(db(), access.pupil(trainee_id))
    return redirect_to(".one", trainee_id=trainee_id)


@blueprint.post("/trainees/<int:trainee_id>/remove")
@use_case(one)
def remove(trainee_id: int) -> ResponseReturnValue:
    enrolments.remove(db(), access.pupil(trainee_id))
    return redirect_to(".one", trainee_id=trainee_id)


@blueprint.post("/trainees/<int:trainee_id>/restore")
@use_case(one)
def restore(trainee_id: int) -> ResponseReturnValue:
    enrolments.restore(db(), access.pupil(trainee_id))
    return redirect_to(".one", trainee_id=trainee_id)


@blueprint.get("/trainees/<int:trainee_id>/data")
def data(trainee_id: int) -> ResponseReturnValue:
    trainee = access.pupil(trainee_id)
    return personal_data_download(trainee.person, trainee)


@blueprint.post("/trainees/<int:trainee_id>/erase")
@use_case(one, EraseTraineeForm)
def erase(trainee_id: int) -> ResponseReturnValue:
    trainee = access.pupil(trainee_id)
    form = EraseTraineeForm().read()
    class_id = trainee.classroom_id
    if name_key(form.confirm.data) != name_key(trainee.name):
        raise Refusal(N_("Nothing was deleted: type the trainee’s name to confirm.")).about("confirm")
    enrolments.erase(db(), trainee)
    flash(_("The trainee and all their results are deleted."))
    return redirect_to(".index", class_id=class_id)
