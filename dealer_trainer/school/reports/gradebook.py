"""The gradebook as a spreadsheet."""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from ...formats.sheets import Cell
from ...i18n import N_, Translator
from ..assignments.standings import Standing
from ..assignments.terms import given_to
from ..classes import enrolments
from ..runs.marks import Outcome
from ..storage.tables import Classroom
from .course_grade import PART_NAMES, course_grades, weights_of

OUTCOME_NAMES: dict[Outcome, str] = {
    "under-way": N_("Under way"),
    "passed": N_("Pass"),
    "not-passed": N_("Not passed"),
    "unmarked": N_("Nothing to mark"),
}


def sheet(db: Session, classroom: Classroom, _: Translator) -> list[list[Cell]]:
    """A line for each trainee, removed ones last, with five columns for each assignment and then the course grade."""
    assignments = given_to(db, classroom)
    trainees = enrolments.trainees(db, classroom) + enrolments.trainees(db, classroom, removed=True)
    columns = (_("Score (%%)"), _("Marks"), _("Out of"), _("Minutes"), _("Result"))
    heads = [_("Name"), _("Status"), *(f"{one.title} – {column}" for one in assignments for column in columns)]
    for name, weight in zip(PART_NAMES, weights_of(classroom), strict=True):
        heads.append(_("%(part)s (weight %(weight)s%%)", part=_(name), weight=weight))
    lines: list[list[Cell]] = [[*heads, _("Course grade (%%)")]]
    for grade in course_grades(db, classroom, trainees):
        status = _("Removed") if grade.trainee.removed_at else _("Enrolled")
        results = (cell for standing in grade.standings for cell in _cells(standing, _))
        lines.append([grade.trainee.name, status, *results, *grade.parts, grade.total])
    return lines


def _cells(standing: Standing, _: Translator) -> Sequence[Cell]:
    if (counted := standing.counted) is None:
        return None, None, None, None, _("Under way") if standing.current else None
    score = counted.score
    return score.percent, score.right, score.out_of, round(counted.seconds / 60, 1), _(OUTCOME_NAMES[counted.outcome])
