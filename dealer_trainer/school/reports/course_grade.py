"""The course grade: a weighted total of homework, exams and table tests."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy.orm import Session

from ...i18n import N_
from ..assignments.standings import Standing, standings
from ..assignments.terms import given_to
from ..courses.deadlines import due_dates, has_fallen_due
from ..courses.timetable import course_of
from ..storage.tables import Classroom, Enrolment, Weights
from ..table_tests.marking import counted_percents

# In the order of `Weights`.
PART_NAMES = (N_("Homework"), N_("Exams"), N_("Table test"))


@dataclass(frozen=True)
class CourseGrade:
    trainee: Enrolment
    standings: list[Standing]
    weights: Weights
    # Whole percentages. None is a part with nothing to count yet.
    homework: int | None
    exams: int | None
    table_test: int | None

    @property
    def parts(self) -> tuple[int | None, ...]:
        return self.homework, self.exams, self.table_test

    @property
    def total(self) -> int | None:
        """Rounded down. A part with nothing to count is left out, and the others share its weight."""
        counted = [(part, weight) for part, weight in zip(self.parts, self.weights, strict=True) if part is not None]
        weights = sum(weight for _part, weight in counted)
        return sum(part * weight for part, weight in counted) // weights if weights else None


def weights_of(classroom: Classroom) -> Weights:
    return classroom.weights or Weights()


def course_grades(
    db: Session, classroom: Classroom, trainees: Sequence[Enrolment], final: bool = False
) -> list[CourseGrade]:
    """Each trainee's grade so far. In a `final` one, whatever was planned and is not done scores nothing."""
    course, tests = course_of(db, classroom, whole=True), counted_percents(db, trainees)
    dates, untested = due_dates(course), 0 if final and course and any(day.table_test for day in course.days) else None

    def average(row: list[Standing], exam: bool) -> int | None:
        scores = [
            score for one in row if one.assignment.exam == exam and (score := _score(one, dates, final)) is not None
        ]
        return sum(scores) // len(scores) if scores else None

    return [
        CourseGrade(
            trainee,
            row,
            weights_of(classroom),
            average(row, False),
            average(row, True),
            tests.get(trainee.id, untested),
        )
        for trainee, row in zip(trainees, standings(db, trainees, given_to(db, classroom)), strict=True)
    ]


def _score(standing: Standing, dates: dict[int | None, date], final: bool) -> int | None:
    """What an assignment adds: the attempt that counts; or, once it is due, what has been done of it."""
    if standing.counted:
        return standing.counted.score.percent
    if not (final or has_fallen_due(standing, dates)):
        return None
    if standing.current:
        # An exam that is being sat has no score yet.
        return (0 if final else None) if standing.assignment.exam else standing.current.score.percent
    return 0
