"""The course grade: a weighted total of homework, exams and table tests. It is exact until it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from sqlalchemy.orm import Session

from ...i18n import N_
from ..assignments.standings import NOT_DONE, Standing, standings
from ..assignments.terms import given_to
from ..courses.timetable import course_of
from ..runs.marks import Score, shown_percent
from ..storage.tables import Classroom, Enrolment, Weights
from ..table_tests.marking import counted_scores

# In the order of `Weights`.
PART_NAMES = (N_("Homework"), N_("Exams"), N_("Table test"))


@dataclass(frozen=True)
class CourseGrade:
    trainee: Enrolment
    standings: list[Standing]
    weights: Weights
    # The scores that each part averages, in the order of `Weights`.
    scores: tuple[list[Score], list[Score], list[Score]]

    @cached_property
    def shares(self) -> list[Fraction | None]:
        """Each part's average. None is a part with nothing to count."""
        return [Fraction(sum(one.share or 0 for one in part), len(part)) if part else None for part in self.scores]

    @property
    def parts(self) -> list[int | None]:
        return [shown_percent(share) for share in self.shares]

    @property
    def total(self) -> int | None:
        """The percentage. A part with nothing to count is left out, and the others share its weight."""
        counted = [(part, weight) for part, weight in zip(self.shares, self.weights, strict=True) if part is not None]
        weights = sum(weight for _part, weight in counted)
        if not weights:
            return None
        return shown_percent(Fraction(sum(part * weight for part, weight in counted), weights))


def weights_of(classroom: Classroom) -> Weights:
    return classroom.weights or Weights()


def course_grades(
    db: Session, classroom: Classroom, trainees: Sequence[Enrolment], final: bool = False
) -> list[CourseGrade]:
    """Each trainee's grade so far. In a `final` one, whatever is asked of them and not done scores nothing."""
    course, tests = course_of(db, classroom), counted_scores(db, trainees)
    needs_test = final and course is not None and any(day.table_test for day in course.days)

    def grade(trainee: Enrolment, row: list[Standing]) -> CourseGrade:
        homework = _scores([one for one in row if not one.assignment.exam], final)
        exams = _scores([one for one in row if one.assignment.exam], final)
        test = tests.get(trainee.id, NOT_DONE if needs_test else None)
        table_tests = [test] if test and not trainee.excused_table_test else []
        return CourseGrade(trainee, row, weights_of(classroom), (homework, exams, table_tests))

    return list(map(grade, trainees, standings(db, trainees, given_to(db, classroom))))


def is_asked_of_them(standing: Standing) -> bool:
    """Whether a final grade counts an assignment. Someone who was not there is let off homework, but not an exam."""
    if standing.had_no_chance:
        return standing.assignment.exam
    return not standing.excused


def _scores(row: list[Standing], final: bool) -> list[Score]:
    if final:
        return [one.score_so_far for one in row if is_asked_of_them(one) and one.score_so_far.out_of]
    return [score for one in row if (score := one.graded_score) and score.out_of]
