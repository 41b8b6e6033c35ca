"""A person's placement: starting it, taking in its answers, and passing it over."""

from sqlalchemy.orm import Session

from ...drills.selection import Selection
from ...lessons.path import UNITS, Lesson, Step
from ...lessons.placement import Placing, placing
from ..runs import clock, finding, marks
from ..runs.modes import PLACEMENT, PLACEMENTS
from ..runs.starting import NewRun
from ..storage.tables import Person, Run, RunSettings


def deal(selection: Selection) -> NewRun:
    return NewRun(PLACEMENT, settings=RunSettings(selection))


def next_probe(db: Session, run: Run) -> tuple[Lesson, Step] | None:
    return _placing(db, run)[1].next


def place(db: Session, run: Run) -> None:
    """Take in a placement's latest answer: note the lessons passed, and end it if it has its answer.

    A finished placement replaces any earlier one, and their word that they know it all.
    """
    answered, found = _placing(db, run)
    earlier = (run.person.placed_in or ()) if found.next else ()
    run.person.placed_in = list(dict.fromkeys([*earlier, *found.passed]))
    if found.next is None:
        run.length = answered
        clock.hand_in(run)


def skip(db: Session, person: Person) -> None:
    """Take a person's word that they know it all."""
    person.placed_in = list(UNITS)
    for run in finding.unfinished(db, person, PLACEMENTS):
        clock.hand_in(run)


def unskip(person: Person) -> None:
    """Put every lesson back on a person's path."""
    if person.placed_in:
        person.placed_in = []


def _placing(db: Session, run: Run) -> tuple[int, Placing]:
    assert run.settings
    answers = [mark.right for mark in marks.marks_in(db, run) if mark.slot.answer]
    return len(answers), placing(answers, run.settings.selection.room)
