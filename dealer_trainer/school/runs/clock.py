"""When a run ends, and whether it is over."""

from datetime import datetime, timedelta

from ..storage.tables import Allowance, Assignment, Run, now


def time_for(assignment: Assignment | None) -> datetime:
    """The time as far as an assignment is concerned: it stands still during a pause."""
    return (assignment.paused_at if assignment else None) or now()


def deadline_under(assignment: Assignment, started_at: datetime, allowance: Allowance | None) -> datetime | None:
    """When an attempt started then must end: at its time limit or the due date, and later by any extra minutes."""
    limit = started_at + timedelta(minutes=assignment.minutes) if assignment.minutes else None
    soonest = min(filter(None, (limit, assignment.due_at)), default=None)
    return soonest and soonest + timedelta(minutes=allowance.minutes if allowance else 0)


def deadline(run: Run) -> datetime | None:
    """When a run ends. An attempt follows its assignment's terms as they stand, unless it has an end of its own."""
    if run.ends_at or run.assignment is None:
        return run.ends_at
    return deadline_under(run.assignment, run.started_at + timedelta(seconds=run.idle_seconds), run.allowance)


def seconds_left(run: Run) -> float | None:
    ends_at = deadline(run)
    return None if ends_at is None else max((ends_at - time_for(run.assignment)).total_seconds(), 0)


def is_over(run: Run) -> bool:
    return run.submitted_at is not None or seconds_left(run) == 0


def is_paused(run: Run) -> bool:
    return run.assignment is not None and run.assignment.paused_at is not None and not is_over(run)


def is_running(run: Run) -> bool:
    return not is_over(run) and not is_paused(run)


def ran_out_of_time(run: Run) -> bool:
    return run.submitted_at is None and is_over(run)


def stopped_at(run: Run) -> datetime:
    """When a run's clock stopped, or the present if it has not."""
    return min(filter(None, (run.submitted_at, deadline(run), time_for(run.assignment))))


def give_back(run: Run, lost: timedelta) -> None:
    """Leave a stretch of time out of a run's clock, such as a pause."""
    run.idle_seconds += lost.total_seconds()
    run.ends_at = run.ends_at and run.ends_at + lost
    run.current_since = run.current_since and run.current_since + lost


def hand_in(run: Run) -> None:
    if not is_over(run):
        run.submitted_at = time_for(run.assignment)
