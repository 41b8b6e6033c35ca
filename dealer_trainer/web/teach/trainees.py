"""A class's trainees: the list and its slips, and looking after one trainee."""

from flask import Response, flash

from ...formats.names import name_key
from ...formats.roster import Identifiers
from ...school.assignments import terms
from ...school.assignments.standings import standings
from ...school.classes import enrolments
from ...school.reports.board import board_of
from ...school.table_tests import marking
from ..forms import FormBlueprint, Page, Refusal, redirect_to
from ..request import N_, _, access, db, downloads, translator
from .class_forms import EraseTraineeForm, RosterForm, TraineeForm

blueprint = FormBlueprint("trainees", __name__, url_prefix="/teach")

_CHANGES = {"reset_password": enrolments.reset_password, "remove": enrolments.remove, "restore": enrolments.restore}


@blueprint.get("/classes/<int:class_id>/trainees")
def index(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    return Page(
        "teach/trainees/index.html",
        classroom=classroom,
        trainees=enrolments.trainees(db(), classroom),
        removed=enrolments.trainees(db(), classroom, removed=True),
        form=RosterForm(),
    )


@blueprint.get("/classes/<int:class_id>/slips")
def slips(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    with_slips = [trainee for trainee in enrolments.trainees(db(), classroom) if trainee.slip]
    return Page("teach/trainees/slips.html", classroom=classroom, trainees=with_slips)


@blueprint.use_case("/classes/<int:class_id>/unblock")
def unblock(class_id: int) -> Response:
    enrolments.clear_blocks(db(), access.classroom(class_id))
    flash(_("Everyone in this class can try their code and password again."))
    return redirect_to(".index", class_id=class_id)


@blueprint.get("/trainees/<int:trainee_id>")
def one(trainee_id: int) -> Page:
    trainee = access.pupil(trainee_id)
    return Page(
        "teach/trainees/one.html",
        trainee=trainee,
        standings=standings(db(), [trainee], terms.given_to(db(), trainee.classroom))[0],
        line=board_of(db(), trainee.classroom, [trainee], translator()).lines[0],
        tests=[(test, marking.percent(test)) for test in marking.attempts_of(db(), trainee)],
        why_no_reset=enrolments.why_no_reset(trainee),
        editing=TraineeForm(trainee),
        erasing=EraseTraineeForm(),
    )


@blueprint.use_case("/trainees/<int:trainee_id>", one, TraineeForm)
def edit(trainee_id: int) -> Response:
    trainee = access.pupil(trainee_id)
    form = TraineeForm(trainee).read()
    enrolments.rename(db(), trainee, form.name.data)
    enrolments.set_identifiers(db(), trainee, Identifiers(form.email.data, form.id_number.data))
    flash(_("Saved."))
    return redirect_to(".one", trainee_id=trainee_id)


@blueprint.use_case(f"/trainees/<int:trainee_id>/<any({', '.join(_CHANGES)}):change>", one)
def change(trainee_id: int, change: str) -> Response:
    _CHANGES[change](db(), access.pupil(trainee_id))
    return redirect_to(".one", trainee_id=trainee_id)


@blueprint.get("/trainees/<int:trainee_id>/data")
def data(trainee_id: int) -> Response:
    trainee = access.pupil(trainee_id)
    return downloads.personal_data_download(trainee.person, trainee)


@blueprint.use_case("/trainees/<int:trainee_id>/erase", one, EraseTraineeForm)
def erase(trainee_id: int) -> Response:
    trainee = access.pupil(trainee_id)
    form = EraseTraineeForm().read()
    class_id = trainee.classroom_id
    if name_key(form.confirm.data) != name_key(trainee.name):
        raise Refusal(N_("Nothing was deleted: type the trainee’s name to confirm.")).about("confirm")
    enrolments.erase(db(), trainee)
    flash(_("The trainee and all their results are deleted."))
    return redirect_to(".index", class_id=class_id)
