"""An instructor's own courses and the ready-made ones: looking at one, copying it, and moving it as a file."""

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from ...school.courses import course_files, days, library
from ...school.courses.ready_made import READY_MADE, ready_made
from ...school.storage.tables import Course
from ...school.storage.transactions import unlocked
from ..forms.use_cases import Refused, redirect_to, use_case
from ..request import access
from ..request.context import db
from ..request.downloads import download
from ..request.language import _, translator
from .forms import CourseTitleForm, JsonFileForm

blueprint = Blueprint("courses", __name__, url_prefix="/teach/courses")

_READY_MADE = f"/<any({', '.join(map(repr, READY_MADE))}):name>"


@blueprint.get("/new")
def new(refused: Refused | None = None) -> str:
    access.instructor()
    form = CourseTitleForm().shown(refused)
    return render_template("courses/new.html", form=form, uploading=JsonFileForm().shown(refused), refused=refused)


@blueprint.post("/new")
@use_case(new, CourseTitleForm)
def create() -> ResponseReturnValue:
    course = library.keep(db(), access.instructor(), Course(), CourseTitleForm(title="").read().title.data)
    return redirect_to("days.edit", day_id=days.add(db(), course, translator()).id)


@blueprint.post("/upload")
@use_case(new, JsonFileForm)
def upload() -> ResponseReturnValue:
    owner = access.instructor()
    form = JsonFileForm().read()
    with unlocked(db()):
        found = course_files.read_course(form.file.data or b"")
    return _show(course_files.store(db(), owner, found))


@blueprint.get(_READY_MADE)
def show_ready_made(name: str) -> str:
    access.instructor()
    return render_template("courses/course.html", course=ready_made(name, translator()), name=name)


@blueprint.post(f"{_READY_MADE}/copy")
@use_case()
def copy_ready_made(name: str) -> ResponseReturnValue:
    return _keep_copy(ready_made(name, translator()))


@blueprint.get("/<int:course_id>")
def index(course_id: int, refused: Refused | None = None) -> str:
    course = access.own_course(course_id)
    form = CourseTitleForm(title=course.title).shown(refused)
    return render_template("courses/course.html", course=course, form=form, refused=refused)


@blueprint.post("/<int:course_id>")
@use_case(index, CourseTitleForm)
def rename(course_id: int) -> ResponseReturnValue:
    course = access.own_course(course_id)
    if (title := CourseTitleForm(title=course.title).read().title.data) != course.title:
        library.keep(db(), access.instructor(), course, title)
    flash(_("Saved."))
    return _show(course)


@blueprint.post("/<int:course_id>/copy")
@use_case(index)
def copy(course_id: int) -> ResponseReturnValue:
    return _keep_copy(library.copy_of(db(), access.own_course(course_id), access.instructor()))


@blueprint.post("/<int:course_id>/delete")
@use_case(index)
def delete(course_id: int) -> ResponseReturnValue:
    library.delete(db(), access.own_course(course_id))
    return redirect_to("teach.index")


@blueprint.get("/<int:course_id>/file")
def file(course_id: int) -> ResponseReturnValue:
    course = access.own_course(course_id)
    return download(course_files.write_course(db(), course), course.title, "json")


def _keep_copy(course: Course) -> ResponseReturnValue:
    return _show(library.keep(db(), access.instructor(), course, course.title, _("copy")))


def _show(course: Course) -> ResponseReturnValue:
    return redirect_to(".index", course_id=course.id)
