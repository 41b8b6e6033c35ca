"""An instructor's own courses and the ready-made ones: looking at one, copying it, and moving it as a file."""

from flask import Response, flash

from ...school.courses import course_files, days, library
from ...school.courses.ready_made import READY_MADE, ready_made
from ...school.storage.tables import Course
from ...school.storage.transactions import unlocked
from ..forms import FormBlueprint, Page, redirect_to
from ..request import _, access, db, download, translator
from .forms import CourseTitleForm, JsonFileForm

blueprint = FormBlueprint("courses", __name__, url_prefix="/teach/courses")

_READY_MADE = f"/<any({', '.join(map(repr, READY_MADE))}):name>"


@blueprint.get("/new")
def new() -> Page:
    access.instructor()
    return Page("courses/new.html", form=CourseTitleForm(), uploading=JsonFileForm())


@blueprint.use_case("/new", new, CourseTitleForm)
def create() -> Response:
    course = library.keep(db(), access.instructor(), Course(), CourseTitleForm(title="").read().title.data)
    return redirect_to("days.edit", day_id=days.add(db(), course, translator()).id)


@blueprint.use_case("/upload", new, JsonFileForm)
def upload() -> Response:
    owner = access.instructor()
    form = JsonFileForm().read()
    with unlocked(db()):
        found = course_files.read_course(form.file.data or b"")
    return _show(course_files.store(db(), owner, found))


@blueprint.get(_READY_MADE)
def show_ready_made(name: str) -> Page:
    access.instructor()
    return Page("courses/course.html", course=ready_made(name, translator()), name=name)


@blueprint.use_case(f"{_READY_MADE}/copy")
def copy_ready_made(name: str) -> Response:
    return _keep_copy(ready_made(name, translator()))


@blueprint.get("/<int:course_id>")
def index(course_id: int) -> Page:
    course = access.own_course(course_id)
    return Page("courses/course.html", course=course, form=CourseTitleForm(title=course.title))


@blueprint.use_case("/<int:course_id>", index, CourseTitleForm)
def rename(course_id: int) -> Response:
    course = access.own_course(course_id)
    if (title := CourseTitleForm(title=course.title).read().title.data) != course.title:
        library.keep(db(), access.instructor(), course, title)
    flash(_("Saved."))
    return _show(course)


@blueprint.use_case("/<int:course_id>/copy", index)
def copy(course_id: int) -> Response:
    return _keep_copy(library.copy_of(db(), access.own_course(course_id), access.instructor()))


@blueprint.use_case("/<int:course_id>/delete", index)
def delete(course_id: int) -> Response:
    library.delete(db(), access.own_course(course_id))
    return redirect_to("teach.index")


@blueprint.get("/<int:course_id>/file")
def file(course_id: int) -> Response:
    course = access.own_course(course_id)
    return download(course_files.write_course(db(), course), course.title, "json")


def _keep_copy(course: Course) -> Response:
    return _show(library.keep(db(), access.instructor(), course, course.title, _("copy")))


def _show(course: Course) -> Response:
    return redirect_to(".index", course_id=course.id)
