"""A class's plan: giving it a course, its days with their dates, and saving it for the next intake."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Response, flash, request

from ...school.courses import library, planned_sets, timetable
from ...school.live import hosting
from ...school.storage.tables import Classroom, Course
from ...school.storage.transactions import transaction
from ..forms import FormBlueprint, OnceCommitted, Outcome, Page, redirect_to
from ..request import _, access, db, rng, translator
from .forms import TimetableForm

blueprint = FormBlueprint("plan", __name__, url_prefix="/teach/classes/<int:class_id>/plan")


@blueprint.get("")
def index(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    course = dealt_course(classroom)
    return Page(
        "courses/plan.html",
        classroom=classroom,
        course=course,
        current=course and timetable.current_day(course, classroom.today),
        sets_run=hosting.sets_run(db(), classroom),
        others=timetable.outside_course(db(), classroom, course),
        form=TimetableForm(starts_on=next(timetable.meetings(classroom.today, timetable.Timetable.weekdays))),
    )


@blueprint.use_case("", index, TimetableForm)
def give(class_id: int) -> Outcome:
    classroom = access.classroom(class_id)
    form = TimetableForm().read()
    timetable.give(db(), classroom, form.new_course(), form.timetable())
    return deal_and_go(classroom, redirect_to(".index", class_id=class_id))


@blueprint.use_case("/save", index)
def save(class_id: int) -> Response:
    saved = library.save_from_class(db(), access.classroom(class_id), access.instructor(), translator())
    flash(_("Saved. You can give this course to your next class."))
    return redirect_to("courses.index", course_id=saved.id)


@blueprint.use_case("/remove", index)
def remove(class_id: int) -> Response:
    course = timetable.course_of(db(), access.classroom(class_id))
    # A page left open must not take away a course that was given since.
    if course and request.form.get("course", type=int) == course.id:
        with saying_what_is_kept(course):
            library.delete(db(), course)
    return redirect_to(".index", class_id=class_id)


def deal_and_go(classroom: Classroom, response: Response) -> Outcome:
    """Have a class's course dealt after this use case, which may have changed its days or its room."""

    def deal() -> None:
        dealt_course(classroom)

    return OnceCommitted(response, deal)


def dealt_course(classroom: Classroom) -> Course | None:
    """A class's course, having first dealt whatever it lacks, as after a crash half-way through that."""
    if planned_sets.is_behind(course := timetable.course_of(db(), classroom, whole=True)):
        with transaction(db()):
            planned_sets.catch_up(db(), classroom, access.instructor(), rng(), translator())
        return timetable.course_of(db(), classroom, whole=True)
    return course


@contextmanager
def saying_what_is_kept(course: Course) -> Iterator[None]:
    """Guard a change that takes work out of a course, and then say how much of that work stays, and where."""
    classroom = course.classroom
    planned = {one.assignment for one in timetable.activities_in(course)}
    dealt = [one.drill_set for one in timetable.activities_in(course) if one.drill_set and one.drill_set.of_course]
    yield
    if classroom is None:
        return
    if staying := planned.intersection(timetable.outside_course(db(), classroom, timetable.course_of(db(), classroom))):
        flash(
            _.ngettext(
                "%(num)s assignment has results or is overdue, so it stays with the class, and counts as before.",
                "%(num)s assignments have results or are overdue, so they stay with the class, and count as before.",
                len(staying),
            )
        )
    if kept := sum(not drill_set.of_course for drill_set in dealt):
        flash(
            _.ngettext(
                "%(num)s set was edited, printed or shared, so its owner keeps it, under Teach.",
                "%(num)s sets were edited, printed or shared, so their owners keep them, under Teach.",
                kept,
            )
        )
