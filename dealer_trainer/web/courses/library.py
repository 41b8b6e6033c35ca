"""An instructor's own courses and the ready-made ones: looking at one, copying it, and moving it as a file."""

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from ...i18n import N_
from ...school.courses import course_files, days, library
from ...school.courses.ready_made import READY_MADE, ready_made
from ...school.storage.tables import Course
from ...school.storage.transactions import unlocked
from ..forms.use_cases import redirect_to, use_case
from ..request import access
from ..request.context import db
from ..request.downloads import download
from ..request.language import translator
from .forms import CourseFileForm, CourseTitleForm

blueprint = Blueprint("courses", __name__, url_prefix="/teach/courses")

_READY_MADE = f"/<any({', '.join(map(repr, READY_MADE))}):name>"


@blueprint.get("/new")
def new() -> str:
    access.instructor()
    return render_template("courses/new.html", form=CourseTitleForm().shown(), uploading=CourseFileForm().shown())


@blueprint.post("/new")
@use_case(new)
def create() -> ResponseReturnValue:
    course = library.keep(db(), access.instructor(), Course(), CourseTitleForm(title="").read().title.data)
    return redirect_to("days.edit", day_id=days.add(db(), course, translator()).id)


@blueprint.post("/upload")
@use_case(new)
def upload() -> ResponseReturnValue:
    owner, form = access.instructor(), CourseFileForm().read()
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
def index(course_id: int) -> str:
    course = access.own_course(course_id)
    return render_template("courses/course.html", course=course, form=CourseTitleForm(title=course.title).shown())


@blueprint.post("/<int:course_id>")
@use_case(index)
def rename(course_id: int) -> ResponseReturnValue:
    course = access.own_course(course_id)
    if (title := CourseTitleForm(title=course.title).read().title.data) != course.title:
        library.keep(db(), access.instructor(), course, title)
    flash(translator()(N_("Saved.")))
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
    return _show(library.keep(db(), access.instructor(), course, course.title, translator()(N_("copy"))))


def _show(course: Course) -> ResponseReturnValue:
    return redirect_to(".index", course_id=course.id)
