"""Records of completion: issuing and withdrawing one, and the page that confirms it to anyone with its address."""

from flask import Response, flash, request

from ...school.progress.readiness import ReadyStage
from ...school.progress.verdicts import STAGE_NAMES
from ...school.reports import board, completion
from ...school.storage.tables import CompletionRecord, Enrolment
from ...school.storage.texts import LONGEST_TITLE
from ..forms import Form, FormBlueprint, Page, Refusal, redirect_to
from ..forms.fields import Games, Option, Text, Ticks
from ..request import N_, _, access, db, translator

blueprint = FormBlueprint("records", __name__)


class RecordForm(Form):
    school = Text(N_("School"), required=True, render_kw={"maxlength": LONGEST_TITLE})
    course = Text(N_("Course"), render_kw={"maxlength": LONGEST_TITLE})
    game = Games()
    anyway = Ticks(N_("Not complete"), lambda: {"yes": Option(True, _("Issue the record all the same"))})

    def __init__(self, trainee: Enrolment) -> None:
        """It offers the class's games, each with how ready the trainee is, and ticks those in which they are."""
        classroom = trainee.classroom
        cells = board.board_of(db(), classroom, [trainee], translator()).lines[0].cells
        ready = [game for game, cell in cells.items() if cell.stage is ReadyStage.READY]
        school = completion.last_school(db(), access.instructor())
        super().__init__(school=school, course=completion.course_title(db(), classroom), game=ready)
        self.game.options = {
            game: Option(game, option.label, _(STAGE_NAMES[cells[game].stage]))
            for game, option in self.game.options.items()
            if game in cells
        }


@blueprint.get("/teach/trainees/<int:trainee_id>/record")
def page(trainee_id: int) -> Page:
    trainee = access.pupil(trainee_id)
    if record := completion.record_of(db(), trainee):
        return Page("teach/records/issued.html", record=record, trainee=trainee)
    grade = completion.final_grade(db(), trainee)
    return Page(
        "teach/records/issue.html",
        held_back=completion.held_back(db(), grade),
        results=completion.results_of(grade),
        shortfalls=completion.shortfalls(grade),
        form=RecordForm(trainee),
        trainee=trainee,
    )


@blueprint.use_case("/teach/trainees/<int:trainee_id>/record", page, RecordForm)
def issue(trainee_id: int) -> Response:
    trainee = access.pupil(trainee_id)
    form = RecordForm(trainee).read()
    completion.issue(db(), trainee, form.school.data, form.game.data, form.course.data, anyway=bool(form.anyway.data))
    return redirect_to(".page", trainee_id=trainee_id)


@blueprint.use_case("/teach/trainees/<int:trainee_id>/record/withdraw", page)
def withdraw(trainee_id: int) -> Response:
    if record := completion.record_of(db(), access.pupil(trainee_id)):
        if request.form.get("record") != record.token:
            raise Refusal(N_("Nothing was withdrawn: this is a newer record than your page showed."))
        db().delete(record)
    flash(_("The record is withdrawn, and its page is gone."))
    return redirect_to("trainees.one", trainee_id=trainee_id)


@blueprint.get("/records/<token>")
def confirm(token: str) -> Page | tuple[Page, int]:
    if (record := db().get(CompletionRecord, token)) is None or record.enrolment.classroom.deleted_at:
        return Page("teach/records/none.html"), 404
    response = Page("teach/records/confirm.html", record=record)
    response.headers["X-Robots-Tag"] = "noindex"
    return response
