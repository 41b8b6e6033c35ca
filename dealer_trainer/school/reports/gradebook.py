"""The gradebook as a spreadsheet."""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from ...formats.sheets import Cell
from ...i18n import N_, Translator
from ..assignments.standings import NOT_DONE, GradeStatus, Standing
from ..assignments.terms import given_to
from ..classes import enrolments
from ..classes.identifiers import identifiers_of
from ..runs.marks import RunOutcome, Score
from ..storage.tables import Classroom
from .course_grade import PART_NAMES, CourseGrade, course_grades, weights_of

OUTCOME_NAMES: dict[RunOutcome, str] = {
    "under-way": N_("Under way"),
    "passed": N_("Pass"),
    "not-passed": N_("Not passed"),
    "unmarked": N_("Nothing to mark"),
}
STATUS_NAMES: dict[GradeStatus, str] = {
    "overdue": N_("Overdue"),
    "excused": N_("Excused"),
    "before-joining": N_("Due before joining"),
    "while-away": N_("Due while away"),
}


def sheet(db: Session, classroom: Classroom, _: Translator) -> list[list[Cell]]:
    """A line for each trainee, removed ones last: five columns for each assignment, then how the grade is made."""
    assignments = given_to(db, classroom)
    trainees = enrolments.trainees(db, classroom) + enrolments.trainees(db, classroom, removed=True)
    columns = (_("Score (%%)"), _("Marks"), _("Out of"), _("Minutes"), _("Result"))
    is_identified = any(trainee.email or trainee.id_number for trainee in trainees)
    heads = [_("Name"), *((_("Email"), _("ID number")) if is_identified else ()), _("Status")]
    heads += [f"{one.title} – {column}" for one in assignments for column in columns]
    heads += [_("%(part)s: marks that count", part=_(name)) for name in PART_NAMES]
    for name, weight in zip(PART_NAMES, weights_of(classroom), strict=True):
        heads.append(_("%(part)s (weight %(weight)s%%)", part=_(name), weight=weight))
    lines = [_line(grade, is_identified, _) for grade in course_grades(db, classroom, trainees)]
    return [[*heads, _("Course grade (%%)")], *lines]


def _line(grade: CourseGrade, is_identified: bool, _: Translator) -> list[Cell]:
    status = _("Removed") if grade.trainee.removed_at else _("Enrolled")
    results = [cell for standing in grade.standings for cell in _cells(standing, _)]
    workings = [_averaged(scores, _) for scores in grade.scores]
    if grade.trainee.excused_table_test:
        workings[-1] = _(STATUS_NAMES["excused"])
    known_by = identifiers_of(grade.trainee) if is_identified else ()
    return [grade.trainee.name, *known_by, status, *results, *workings, *grade.parts, grade.total]


def _cells(standing: Standing, _: Translator) -> Sequence[Cell]:
    """An assignment's five cells. It has a score if, and only if, it counts."""
    score = standing.graded_score
    attempt = standing.counted or standing.current
    name = STATUS_NAMES.get(standing.status, OUTCOME_NAMES[attempt.outcome] if attempt else None)
    result = _(name) if name else None
    if score is None:
        return None, None, None, None, result
    if attempt is None:
        return 0, 0, None, None, result
    return score.percent, score.right, score.out_of, round(attempt.seconds / 60, 1), result


def _averaged(scores: Sequence[Score], _: Translator) -> str | None:
    """The scores that a part averages, in words, since a spreadsheet would take 2/3 for a date."""
    words = [
        _("not done") if score is NOT_DONE else _("%(answered)s of %(count)s", answered=score.right, count=score.out_of)
        for score in scores
    ]
    return ", ".join(words) or None
