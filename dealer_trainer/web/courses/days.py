"""The days of a course, whether it is an instructor's own or a class's: adding, editing, moving and removing them."""

from flask import flash

from ...school.courses import days, timetable
from ...school.storage.tables import Course, CourseDay
from ..forms import FormBlueprint, Outcome, Page, Refusal, redirect_to
from ..request import N_, _, access, db, translator
from .forms import DayForm, MoveTheRestForm
from .plan import deal_and_go, saying_what_is_kept

blueprint = FormBlueprint("days", __name__, url_prefix="/teach")


@blueprint.use_case("/courses/<int:course_id>/days")
def add(course_id: int) -> Outcome:
    return redirect_to(".edit", day_id=days.add(db(), access.course(course_id), translator()).id)


@blueprint.get("/days/<int:day_id>")
def edit(day_id: int) -> Page:
    day = access.course_day(day_id)
    return Page("courses/day.html", day=day, classroom=day.course.classroom, form=DayForm(day))


@blueprint.use_case("/days/<int:day_id>", edit, DayForm)
def save(day_id: int) -> Outcome:
    day = access.course_day(day_id)
    form = DayForm(day).read()
    with saying_what_is_kept(day.course):
        days.change(db(), day, form.plan(), access.instructor())
    days.move(db(), day, form.number.data)
    flash(_("Saved."))
    return _show(day.course, day)


@blueprint.use_case("/days/<int:day_id>/remove", edit)
def remove(day_id: int) -> Outcome:
    day = access.course_day(day_id)
    course = day.course
    with saying_what_is_kept(course):
        days.remove(db(), day)
    return _show(course)


@blueprint.use_case("/days/<int:day_id>/move-the-rest", edit)
def move_the_rest(day_id: int) -> Outcome:
    day = access.course_day(day_id)
    form = MoveTheRestForm().read()
    if day.held_on is None or day.held_on != form.held_on.data:
        raise Refusal(N_("Nothing was moved: this day is no longer on the date that your page showed."))
    timetable.move_the_rest(db(), day, form.step.data)
    flash(_("Moved, with all the days after it."))
    return _show(day.course, day)


def _show(course: Course, day: CourseDay | None = None) -> Outcome:
    anchor = day and f"day-{day.number}"
    if course.classroom is None:
        return redirect_to("courses.index", course_id=course.id, _anchor=anchor)
    return deal_and_go(course.classroom, redirect_to("plan.index", class_id=course.classroom_id, _anchor=anchor))
