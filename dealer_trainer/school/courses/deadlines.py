"""When a class's work is late. Late homework can still be done: only a due date in its terms closes it."""

from datetime import date

from ..assignments.standings import Standing
from ..storage.tables import Course, now
from .timetable import due_on


def due_dates(course: Course | None) -> dict[int | None, date]:
    """By assignment id, the date by which each in a class's course should be done."""
    return {one.assignment_id: due_on(day) for day in (course.days if course else ()) for one in day.activities}


def has_fallen_due(standing: Standing, dates: dict[int | None, date]) -> bool:
    assignment = standing.assignment
    if standing.due_at:
        return standing.due_at <= now()
    if assignment.is_ahead:
        return False
    return assignment.id in dates and dates[assignment.id] <= assignment.classroom.today
