"""Starting, marking and scoring a table test."""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..runs.marks import Score
from ..storage.tables import Checklist, Enrolment, Person, TableTest, TableTestLine, now
from ..storage.texts import LONGEST_NOTE, optional_text

MARKS = range(1, 6)
# An average of four marks out of five.
PASS_MARK = 80


def attempts_of(db: Session, trainee: Enrolment) -> list[TableTest]:
    """A trainee's table tests, newest first."""
    return list(db.scalars(select(TableTest).where(TableTest.enrolment_id == trainee.id).order_by(TableTest.id.desc())))


def start(db: Session, trainee: Enrolment, checklist: Checklist, instructor: Person) -> TableTest:
    """Start an attempt. One that was opened and never marked makes way for it."""
    wanted = [(line.name, line.look_for, line.weight) for line in checklist]
    for earlier in attempts_of(db, trainee):
        if not any(line.mark or line.note for line in earlier.lines):
            if wanted == [(line.name, line.look_for, line.weight) for line in earlier.lines]:
                earlier.instructor = instructor.name
                earlier.started_at = now()
                return earlier
            db.delete(earlier)
    test = TableTest(enrolment=trainee, instructor=instructor.name)
    for place, line in enumerate(checklist, 1):
        test.lines.append(TableTestLine(place=place, name=line.name, look_for=line.look_for, weight=line.weight))
    db.add(test)
    db.flush()
    return test


def set_note(line: TableTestLine, note: str) -> None:
    line.note = optional_text(note, LONGEST_NOTE, N_("Note"), f"note-{line.place}")


def set_released(test: TableTest, released: bool) -> None:
    """Show a test to its trainee and count it, or stop doing so. Part of one must never pass for a whole."""
    if released and (blank := next((line for line in test.lines if not line.mark), None)):
        message = N_("“%(name)s” has no mark. A released test needs one on every line.")
        raise Refusal(message, name=blank.name).about(f"mark-{blank.place}")
    test.released = released


def percent(test: TableTest) -> int | None:
    """The weighted score of the lines that have a mark."""
    marked = [(line.weight, line.mark) for line in test.lines if line.mark]
    return _score(sum(weight * mark for weight, mark in marked), sum(weight for weight, _mark in marked)).percent


def counted_scores(db: Session, trainees: Sequence[Enrolment]) -> dict[int, Score]:
    """By trainee, the score of the attempt that counts: the latest that is released."""
    line = TableTestLine
    sums = (func.sum(line.weight * line.mark), func.sum(line.weight))
    query = select(TableTest.enrolment_id, *sums).join(line).group_by(TableTest.id).order_by(TableTest.id)
    rows = db.execute(query.where(TableTest.released, TableTest.enrolment_id.in_([one.id for one in trainees])))
    return {trainee: _score(earned or 0, weight) for trainee, earned, weight in rows}


def awaits_release(db: Session, trainee: Enrolment) -> bool:
    """Whether a trainee's latest attempt with any marks is not released."""
    latest = next((test for test in attempts_of(db, trainee) if percent(test) is not None), None)
    return latest is not None and not latest.released


def unreleased(db: Session, trainees: Sequence[Enrolment]) -> dict[int, int]:
    """By trainee, the id of their latest attempt, if it is not released."""
    query = select(TableTest.enrolment_id, TableTest.id, TableTest.released).order_by(TableTest.id)
    rows = db.execute(query.where(TableTest.enrolment_id.in_([one.id for one in trainees])))
    latest = {trainee: None if released else test for trainee, test, released in rows}
    return {trainee: test for trainee, test in latest.items() if test}


def _score(earned: int, weight: int) -> Score:
    return Score(earned, MARKS[-1] * weight)
