"""Taking a class's grades away: as a spreadsheet, or for Moodle or Canvas to import."""

from flask import Response

from ...formats.sheets import write_csv, write_xlsx
from ...school.classes import enrolments
from ...school.reports import gradebook, lms_grades
from ..forms import FormBlueprint, Page
from ..request import _, access, db, download, translator

blueprint = FormBlueprint("exports", __name__, url_prefix="/teach/classes/<int:class_id>")


@blueprint.get("/grades.<any(csv, xlsx):extension>")
def spreadsheet(class_id: int, extension: str) -> Response:
    classroom = access.classroom(class_id)
    sheet = gradebook.sheet(db(), classroom, translator())
    data = write_csv(sheet, _.language) if extension == "csv" else write_xlsx({_("Gradebook"): sheet})
    return download(data, classroom.name, extension)


@blueprint.get("/lms")
def lms(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    return Page("teach/gradebook/lms.html", classroom=classroom, trainees=enrolments.trainees(db(), classroom))


@blueprint.get("/lms/moodle-by-<any(email, id_number):matched_by>.csv")
def moodle(class_id: int, matched_by: lms_grades.MatchedBy) -> Response:
    classroom = access.classroom(class_id)
    data = lms_grades.for_moodle(db(), classroom, matched_by, translator())
    return download(data, f"Moodle {matched_by} {classroom.name}", "csv")


@blueprint.get("/lms/canvas.csv")
def canvas(class_id: int) -> Response:
    classroom = access.classroom(class_id)
    return download(lms_grades.for_canvas(db(), classroom, translator()), f"Canvas {classroom.name}", "csv")
