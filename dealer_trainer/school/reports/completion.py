"""Records of completion: issuing one, finding it by its address, and withdrawing it."""

import secrets
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..assignments.standings import NOT_DONE
from ..courses.timetable import course_of
from ..storage.tables import Classroom, CompletionRecord, Enrolment, Person, RecordedResults, Teaching
from ..storage.texts import LONGEST_TITLE, checked_text
from ..table_tests import marking
from .course_grade import CourseGrade, course_grades, is_asked_of_them


def record_of(db: Session, trainee: Enrolment) -> CompletionRecord | None:
    return db.scalar(select(CompletionRecord).where(CompletionRecord.enrolment_id == trainee.id))


def final_grade(db: Session, trainee: Enrolment) -> CourseGrade:
    return course_grades(db, trainee.classroom, [trainee], final=True)[0]


def course_title(db: Session, classroom: Classroom) -> str:
    course = course_of(db, classroom)
    return course.title if course else classroom.name


def held_back(db: Session, grade: CourseGrade) -> Refusal | None:
    """Why no record can be issued yet: a result that belongs on it is still to come, or not released."""
    sitting = (one.assignment for one in grade.standings if one.assignment.exam and one.current and not one.excused)
    if exam := next(sitting, None):
        return Refusal(N_("They are still sitting “%(title)s”. Wait for it to end, or collect it."), title=exam.title)
    sat = (one.assignment for one in grade.standings if one.assignment.exam and one.status == "done")
    if held := next((exam for exam in sat if not exam.released), None):
        return Refusal(N_("The record would show the result of “%(title)s”. Release that first."), title=held.title)
    if marking.awaits_release(db, grade.trainee) and not grade.trainee.excused_table_test:
        return Refusal(N_("Their latest table test is not released. Release it, or delete it, first."))
    return None


def shortfalls(grade: CourseGrade) -> list[Refusal]:
    """What a trainee has not completed, which an instructor must accept before issuing their record."""
    asked = [one for one in grade.standings if is_asked_of_them(one)]
    _homework, exams, table_tests = grade.scores
    found = []
    for exam in (one for one in asked if one.assignment.exam):
        if exam.counted is None:
            found.append(Refusal(N_("“%(title)s” was not taken."), title=exam.assignment.title))
        elif exam.counted.outcome == "not-passed":
            found.append(Refusal(N_("“%(title)s” was not passed."), title=exam.assignment.title))
    for test in table_tests:
        if test is NOT_DONE:
            found.append(Refusal(N_("The table test was not taken.")))
        elif (test.percent or 0) < marking.PASS_MARK:
            found.append(Refusal(N_("The table test was not passed.")))
    if not (exams or table_tests):
        found.append(Refusal(N_("They have no exam or table test that counts.")))
    if any(not one.assignment.exam and one.counted is None for one in asked):
        found.append(Refusal(N_("Some of their homework is not done.")))
    return found


def issue(
    db: Session, trainee: Enrolment, school: str, games: Sequence[str], course: str = "", *, anyway: bool = False
) -> CompletionRecord:
    """Issue a record with today's results. It never changes: to correct it, withdraw it and issue another."""
    if record_of(db, trainee):
        raise Refusal(N_("This trainee already has a record. Withdraw it to issue another."))
    classroom, grade = trainee.classroom, final_grade(db, trainee)
    school = checked_text(school, LONGEST_TITLE, N_("School"), "school")
    course = checked_text(course.strip() or course_title(db, classroom), LONGEST_TITLE, N_("Course"), "course")
    if refusal := held_back(db, grade):
        raise refusal
    if (lacking := shortfalls(grade)) and not anyway:
        message = N_("Nothing was issued. %(cause)s To issue the record all the same, tick the box.")
        raise Refusal(message, cause=lacking[0]).about("anyway")
    record = CompletionRecord(
        token=secrets.token_urlsafe(16),
        enrolment=trainee,
        school=school,
        trainee=trainee.name,
        course=course,
        games=list(games),
        rules=classroom.rules,
        results=results_of(grade),
        issued_on=classroom.today,
    )
    db.add(record)
    return record


def last_school(db: Session, instructor: Person) -> str:
    """The school on the latest record in any of an instructor's classes, so that it is typed only once."""
    query = select(CompletionRecord.school).join(Enrolment).order_by(CompletionRecord.issued_on.desc()).limit(1)
    theirs = query.join(Teaching, Teaching.classroom_id == Enrolment.classroom_id)
    return db.scalar(theirs.where(Teaching.person_id == instructor.id)) or ""


def results_of(grade: CourseGrade) -> RecordedResults:
    """A final grade as a record shows it. An exam with every question voided is left off."""
    exams = [one for one in grade.standings if one.assignment.exam]
    marked = [one for one in exams if not one.excused and one.score_so_far.out_of]
    homework, _exams, table_test = grade.parts
    missed_table_test = any(test is NOT_DONE for test in grade.scores[-1])
    return RecordedResults(
        exams=tuple((one.assignment.title, one.counted.score.percent if one.counted else None) for one in marked),
        homework=homework,
        table_test=None if missed_table_test else table_test,
        grade=grade.total,
        missed_table_test=missed_table_test,
        excused_exams=tuple(one.assignment.title for one in exams if one.excused),
        excused_table_test=grade.trainee.excused_table_test,
    )
