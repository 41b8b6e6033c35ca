"""Telling an instructor what outlasts a change to a class's course."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import flash

from ...school.courses.timetable import activities_in, course_of, outside_course
from ...school.storage.tables import Course
from ..request import db, translator


@contextmanager
def saying_what_is_kept(course: Course) -> Iterator[None]:
    """Guard a change that takes work out of a course, and then say how much of that work stays, and where."""
    classroom, _ = course.classroom, translator()
    planned = {one.assignment for one in activities_in(course)}
    dealt = [one.drill_set for one in activities_in(course) if one.drill_set and one.drill_set.of_course]
    yield
    if classroom is None:
        return
    if staying := planned.intersection(outside_course(db(), classroom, course_of(db(), classroom))):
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
