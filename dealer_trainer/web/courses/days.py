"""The days of a course, whether it is an instructor's own or a class's: adding, editing, moving and removing them."""

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...i18n import N_
from ...lessons.path import UNITS
from ...school.courses import days, timetable
from ...school.storage.tables import Course, CourseDay
from ..forms.use_cases import redirect_to, use_case
from ..request import access
from ..request.context import db
from ..request.language import translator
from .forms import DayForm, MoveTheRestForm
from .kept_work import saying_what_is_kept
from .plan import deal_once_committed

blueprint = Blueprint("days", __name__, url_prefix="/teach")


@blueprint.post("/courses/<int:course_id>/days")
@use_case()
def add(course_id: int) -> ResponseReturnValue:
    return redirect_to(".edit", day_id=days.add(db(), access.course(course_id), translator()).id)


@blueprint.get("/days/<int:day_id>")
def edit(day_id: int) -> str:
    day = access.course_day(day_id)
    return render_template(
        "courses/day.html", day=day, classroom=day.course.classroom, units=UNITS.values(), form=DayForm(day).shown()
    )


@blueprint.post("/days/<int:day_id>")
@use_case(edit)
def save(day_id: int) -> ResponseReturnValue:
    day = access.course_day(day_id)
    form = DayForm(day).read()
    with saying_what_is_kept(day.course):
        days.change(db(), day, form.plan(), access.instructor())
    days.move(db(), day, form.number.data)
    flash(translator()(N_("Saved.")))
    return _show(day.course, day)


@blueprint.post("/days/<int:day_id>/remove")
@use_case(edit)
def remove(day_id: int) -> ResponseReturnValue:
    day = access.course_day(day_id)
    course = day.course
    with saying_what_is_kept(course):
        days.remove(db(), day)
    return _show(course)


@blueprint.post("/days/<int:day_id>/move-the-rest")
@use_case(edit)
def move_the_rest(day_id: int) -> ResponseReturnValue:
    day, form = access.course_day(day_id), MoveTheRestForm().read()
    if day.held_on is None or day.held_on != form.held_on.data:
        raise Refusal(N_("Nothing was moved: this day is no longer on the date that your page showed."))
    timetable.move_the_rest(db(), day, form.step.data)
    flash(translator()(N_("Moved, with all the days after it.")))
    return _show(day.course, day)


def _show(course: Course, day: CourseDay | None = None) -> ResponseReturnValue:
    anchor = day and f"day-{day.number}"
    if course.classroom is None:
        return redirect_to("courses.index", course_id=course.id, _anchor=anchor)
    deal_once_committed(course.classroom)
    return redirect_to("plan.index", class_id=course.classroom_id, _anchor=anchor)
