"""A class's grades as Moodle and Canvas import them: a percentage for each piece of work, and the course grade."""

import re
from codecs import BOM_UTF8
from itertools import count
from typing import Literal

from sqlalchemy.orm import Session

from ...formats.sheets import NO_VALUE, Cell, Rows, write_csv
from ...i18n import Translator
from ..assignments.standings import Standing
from ..assignments.terms import given_to
from ..classes import enrolments
from ..storage.tables import Classroom, Enrolment
from .course_grade import CourseGrade, course_grades

MatchedBy = Literal["email", "id_number"]

_EXCUSED = "EX"
_MOODLE_HEADS = {"email": "Email address", "id_number": "ID number"}
_CANVAS_HEADS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
# Canvas drops a column, or takes a row for its own, if one of these is anywhere in the name. It minds the capitals.
_CANVAS_RESERVED = re.compile("(Current|Final|Override) (Score|Points|Grade|Status)|Points Possible")


def for_moodle(db: Session, classroom: Classroom, matched_by: MatchedBy, _: Translator) -> bytes:
    """Write the file for Moodle, of the trainees who have what it matches them by.

    Moodle gives up at a row that it cannot match, or lets a blank one pass for the person above it.
    """
    trainees = [trainee for trainee in enrolments.trainees(db, classroom) if getattr(trainee, matched_by)]
    rows: list[list[Cell]] = [[_MOODLE_HEADS[matched_by], "Name", *_titles(db, classroom, _)]]
    for grade in course_grades(db, classroom, trainees):
        scores = [NO_VALUE if score in (None, _EXCUSED) else score for score in _scores(grade)]
        rows.append([getattr(grade.trainee, matched_by), grade.trainee.name, *scores])
    return _plain_csv(rows)


def for_canvas(db: Session, classroom: Classroom, _: Translator) -> bytes:
    """Write the file for Canvas, which matches by SIS ID, then by login, then by name."""
    titles = _titles(db, classroom, _)
    rows: list[list[Cell]] = [[*_CANVAS_HEADS, *titles], ["Points Possible", "", "", "", "", *(100 for _one in titles)]]
    for grade in course_grades(db, classroom, enrolments.trainees(db, classroom)):
        trainee = grade.trainee
        # "ID" is Canvas's own number for a person. Ours would give the grades to someone else.
        who = [_unreserved(_surname_first(trainee)), "", trainee.id_number, trainee.email, classroom.name]
        rows.append([*who, *_scores(grade)])
    return _plain_csv(rows)


def _titles(db: Session, classroom: Classroom, _: Translator) -> list[str]:
    """Name the columns of scores, each differently: Canvas finds a column by its heading."""
    given = given_to(db, classroom)
    ours = [_("Table test"), _("Course grade")]
    taken = {*_CANVAS_HEADS, *ours}
    titles = {}
    # Oldest first, so that a new assignment renames no column that has been imported.
    for assignment in sorted(given, key=lambda one: one.id):
        # Canvas takes a closing "(2)" for the id of one of its own assignments.
        wanted = re.sub(r"\((\d+)\)$", r"[\1]", _unreserved(assignment.title))
        numbered = (f"{wanted} [{copy}]" if copy > 1 else wanted for copy in count(1))
        titles[assignment] = next(title for title in numbered if title not in taken)
        taken.add(titles[assignment])
    return [*(titles[assignment] for assignment in given), *ours]


def _scores(grade: CourseGrade) -> list[Cell]:
    table_test = _EXCUSED if grade.trainee.excused_table_test else grade.parts[-1]
    return [*map(_score, grade.standings), table_test, grade.total]


def _score(standing: Standing) -> Cell:
    """What an assignment counts as. Canvas would count a blank as nothing earned, so work let off is excused."""
    if standing.is_let_off:
        return _EXCUSED
    return standing.graded_score.percent if standing.graded_score else None


def _surname_first(trainee: Enrolment) -> str:
    if trainee.surname and trainee.name.endswith(f" {trainee.surname}"):
        return f"{trainee.surname}, {trainee.name.removesuffix(f' {trainee.surname}')}"
    return trainee.name


def _unreserved(text: str) -> str:
    return _CANVAS_RESERVED.sub(lambda words: words[0].capitalize(), text)


def _plain_csv(rows: Rows) -> bytes:
    """Write UTF-8 with commas, whatever the page's language: those are what both expect unless told."""
    return write_csv(rows, "en").removeprefix(BOM_UTF8)
