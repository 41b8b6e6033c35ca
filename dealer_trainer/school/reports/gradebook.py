"""Trainees by assignments."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session, defer

from ...i18n import Translator
from ..assignments.attempts import Standing, seconds_taken
from ..runs.marks import percent
from ..storage.tables import Allowance, Assignment, Person, Round

Cell = str | int | float | None


@dataclass(frozen=True)
class Row:
    trainee: Person
    standings: list[Standing]


def rows(db: Session, trainees: Sequence[Person], assignments: Sequence[Assignment]) -> list[Row]:
    """Two queries, however large the class."""
    ids = [assignment.id for assignment in assignments]
    attempts: dict[tuple[int | None, int], list[Round]] = defaultdict(list)
    for attempt in db.scalars(
        select(Round).options(defer(Round.selection)).where(Round.assignment_id.in_(ids)).order_by(Round.number)
    ):
        attempts[attempt.assignment_id, attempt.person_id].append(attempt)
    found = db.scalars(select(Allowance).where(Allowance.assignment_id.in_(ids)))
    extra = {(allowance.assignment_id, allowance.person_id): allowance for allowance in found}
    return [
        Row(
            trainee,
            [Standing(one, attempts[one.id, trainee.id], extra.get((one.id, trainee.id))) for one in assignments],
        )
        for trainee in trainees
    ]


def sheet(book: Sequence[Row], assignments: Sequence[Assignment], _: Translator) -> list[list[Cell]]:
    """For a spreadsheet: a line a trainee, five columns an assignment."""
    columns = (_("Score (%%)"), _("Marks"), _("Out of"), _("Minutes"), _("Result"))
    lines: list[list[Cell]] = [
        [_("Name"), _("Status"), *(f"{one.title} – {column}" for one in assignments for column in columns)]
    ]
    for row in book:
        line: list[Cell] = [row.trainee.name, _("Removed") if row.trainee.removed_at else _("Enrolled")]
        for standing in row.standings:
            if counted := standing.counted:
                line += [percent(counted), counted.marks, counted.out_of, round(seconds_taken(counted) / 60, 1)]
                line.append(_("Pass") if standing.passed else _("Not passed"))
            else:
                line += [None, None, None, None, _("Under way") if standing.current else None]
        lines.append(line)
    return lines
