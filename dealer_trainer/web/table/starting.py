"""Starting a run for whoever is here, guest or not."""

from collections.abc import Callable

from flask import Response, url_for

from ...drills.selection import Selection
from ...school.progress import workouts
from ...school.runs import practising, starting
from ...school.runs.modes import Mode, mode_of
from ...school.storage.tables import Run
from ...school.storage.transactions import unlocked
from ..forms import redirect_to
from ..request import context, db, visitor
from ..room.visitors_room import usual_selection


def start_run(deal: Callable[[], starting.NewRun]) -> Run:
    """Deal a run, with the lock let go meanwhile, and make it the visitor's."""
    with unlocked(db()):
        new = deal()
    return store_run(new)


def unfinished_or_new(mode: Mode, deal: Callable[[Selection], starting.NewRun]) -> Run:
    """The visitor's run of this mode to take up again, or else a new one."""
    person, usual = visitor(), usual_selection()
    if person and (run := workouts.unfinished_in_this_room(db(), person, usual, mode)):
        # So that a guest who only ever resumes does not expire.
        context.visitor_or_new_guest()
        return run
    return start_run(lambda: deal(usual))


def go_on_with(run: Run) -> Response:
    return redirect_to("practice.question", token=run.token, position=practising.open_position(db(), run) or 1)


def store_run(new: starting.NewRun) -> Run:
    run = starting.start(db(), context.visitor_or_new_guest(), new)
    run.usual = usual_selection()
    return run


def box_address(run: Run, position: int) -> str:
    """The address of the whole hand that begins at this position."""
    return url_for("box.page", token=run.token, position=position)


def exam_address(run: Run, position: int) -> str:
    """The address of an exam's position; past the last, that of its overview."""
    if position <= run.length:
        return url_for("exam.question", token=run.token, position=position)
    return url_for("exam.overview", token=run.token)


def open_run(run: Run) -> Response:
    """Lead to a new run's first question."""
    if mode_of(run).feedback_at_once:
        return redirect_to("practice.question", token=run.token, position=1)
    return redirect_to("exam.resume", token=run.token)
