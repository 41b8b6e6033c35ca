"""What Home offers a trainee besides today's parts: a live round, other class work, and something left unfinished."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy.orm import Session

from ...drills.selection import Selection
from ..assignments import terms
from ..assignments.standings import Standing, standings
from ..live import hosting
from ..runs import finding
from ..runs.modes import MODES, PLACEMENTS, RETRY, mode_of
from ..storage.tables import LiveRound, Person, Run
from . import workouts
from .today import Today

MOST_ASSIGNMENTS = 4


@dataclass(frozen=True)
class NextStep:
    kind: Literal["live", "resume", "assignment", "today"]
    run: Run | None = None
    standing: Standing | None = None
    live: LiveRound | None = None


def next_steps(db: Session, person: Person, selection: Selection, today: Today | None) -> list[NextStep]:
    """What to offer, best first. A course's day comes before other class work, and their own plan's day after it."""
    rounds = (hosting.under_way(db, place.classroom) for place in person.current_enrolments)
    live = [NextStep("live", live=one) for one in rounds if one]
    in_today = [part.standing.assignment for part in today.parts if part.standing] if today else []
    work = [NextStep("assignment", standing=one) for one in _work_due(db, person) if one.assignment not in in_today]
    # The rest is on their class's page.
    del work[MOST_ASSIGNMENTS:]
    left = _left_unfinished(db, person, selection, today)
    resume = [NextStep("resume", left)] if left else []
    if today is None:
        return live + work + resume
    if today.course:
        being_sat = [step for step in work if step.standing and step.standing.current and step.standing.assignment.exam]
        return [*live, *being_sat, NextStep("today"), *(step for step in work if step not in being_sat), *resume]
    if left and mode_of(left) in PLACEMENTS and not today.is_under_way:
        return [*live, *work, *resume, NextStep("today")]
    return [*live, *work, NextStep("today"), *resume]


def _left_unfinished(db: Session, person: Person, selection: Selection, today: Today | None) -> Run | None:
    """Their latest unfinished run. One that a plan dealt is never owed: today takes it up, or has moved on from it."""
    modes = [mode for mode in MODES.values() if mode is not RETRY]
    for run in finding.unfinished(db, person, modes, most=1):
        is_planned = run.settings is not None and run.settings.planned
        has_moved_on = today is not None and any(day.held_on > run.started_at.date() for day in today.plan.earlier)
        if not (is_planned or has_moved_on or workouts.is_outdated(run, selection)):
            return run
    return None


def _work_due(db: Session, person: Person) -> list[Standing]:
    """The assignments that are under way, or open and not yet tried. The soonest due comes first."""
    work = [
        one
        for place in person.current_enrolments
        for one in standings(db, [place], terms.given_to(db, place.classroom))[0]
        if one.current or not (one.attempts or one.why_cannot_start or one.is_let_off)
    ]
    return sorted(work, key=lambda one: (not one.current, one.due_at is None, one.due_at or 0, one.assignment.id))
