"""What a trainee could do next, best first."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy.orm import Session

from ...drills.selection import Selection
from ...lessons.path import Lesson
from ..assignments import terms
from ..assignments.standings import Standing, standings
from ..live import hosting
from ..runs import finding, marks
from ..runs.modes import AUDITION, MODES, RETRY
from ..storage.tables import LiveRound, Person, Run
from . import coach, workouts
from .learner import Learner
from .lesson_places import path_of


@dataclass(frozen=True)
class NextStep:
    kind: Literal["live", "resume", "assignment", "lesson", "audition", "today"]
    run: Run | None = None
    standing: Standing | None = None
    live: LiveRound | None = None
    lesson: Lesson | None = None
    # Whether the lesson has been begun.
    under_way: bool = False


def next_steps(db: Session, person: Person, selection: Selection, learner: Learner) -> list[NextStep]:
    """Work for a class, then what was left unfinished, then, unless they are new, the path and today's practice."""
    path, on_path = path_of(db, person, selection.room.rules), []
    has_practice = bool(coach.open_to_practice(selection, path.taught(learner)))
    modes = [mode for mode in MODES.values() if mode is not RETRY and (has_practice or not mode.coached)]
    runs = [run for run in finding.unfinished(db, person, modes, most=1) if not workouts.is_outdated(run, selection)]
    rounds = (hosting.under_way(db, place.classroom) for place in person.current_enrolments)
    live = [NextStep("live", live=one) for one in rounds if one]
    steps = [*live, *(NextStep("assignment", standing=one) for one in _work_due(db, person))]
    # A round that was left for the lessons is no longer what they were doing.
    left_for_lessons = any(place.at > run.started_at for place in path.places.values() for run in runs)
    resume = [NextStep("resume", run) for run in runs]
    if not (path.begun or learner.answers):
        return steps + resume
    if lesson := path.next_lesson():
        on_path = [NextStep("lesson", lesson=lesson, under_way=path.is_under_way(lesson))]
    elif path.places:
        auditions = marks.results(db, finding.in_mode(db, person, AUDITION))
        on_path = [] if any(one.outcome == "passed" for one in auditions) else [NextStep("audition")]
    today = [NextStep("today")] if has_practice else []
    if any(MODES[run.mode_id].coached for run in runs):
        today = []
    if lesson and lesson.id in (path.course_lessons or ()):
        # A day's lessons come before its homework.
        steps[len(live) : len(live)], on_path = on_path, []
    own = on_path + today if path.begun else today + on_path
    return steps + (own + resume if left_for_lessons else resume + own)


def _work_due(db: Session, person: Person) -> list[Standing]:
    """The assignments that are under way, or open and not yet tried. The soonest due comes first."""
    work = [
        one
        for place in person.current_enrolments
        for one in standings(db, [place], terms.given_to(db, place.classroom))[0]
        if one.current or not (one.attempts or one.why_cannot_start or one.is_let_off)
    ]
    return sorted(work, key=lambda one: (not one.current, one.due_at is None, one.due_at or 0, one.assignment.id))
