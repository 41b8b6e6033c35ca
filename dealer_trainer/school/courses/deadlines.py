"""When a class's work is late. Late homework can still be done: only a due date in its terms closes it."""

from datetime import date

from ..assignments.standings import Standing
from ..runs.clock import time_for
from ..storage.tables import Course
from .timetable import activities_in, due_on


def due_dates(course: Course | None) -> dict[int | None, date]:
    """By assignment id, the date by which each in a class's course should be done."""
    return {one.assignment_id: due_on(one.day) for one in activities_in(course)}


def has_fallen_due(standing: Standing, dates: dict[int | None, date]) -> bool:
    """Whether an assignment is late. Time stands still for one that is paused, or whose class is archived."""
    assignment, classroom = standing.assignment, standing.assignment.classroom
    moment = min(filter(None, (time_for(assignment), classroom.archived_at)))
    if standing.due_at:
        return standing.due_at <= moment
    today = moment.astimezone(classroom.zone).date()
    # One that was put off until after its day still has the day on which it opens.
    if assignment.opens_at and assignment.opens_at.astimezone(classroom.zone).date() >= today:
        return False
    return assignment.id in dates and dates[assignment.id] <= today
