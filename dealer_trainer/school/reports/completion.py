"""Records of completion: issuing one, finding it by its address, and withdrawing it."""

import secrets
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..courses.timetable import course_of
from ..storage.tables import CompletionRecord, Enrolment, Person, RecordedResults, Teaching, now
from ..storage.texts import LONGEST_TITLE, checked_text
from .course_grade import CourseGrade, course_grades


def record_of(db: Session, trainee: Enrolment) -> CompletionRecord | None:
    return db.scalar(select(CompletionRecord).where(CompletionRecord.enrolment_id == trainee.id))


def results_today(db: Session, trainee: Enrolment) -> RecordedResults:
    return _results(course_grades(db, trainee.classroom, [trainee], final=True)[0])


def issue(db: Session, trainee: Enrolment, school: str, games: Sequence[str]) -> CompletionRecord:
    """Issue a record with today's results. It never changes: to correct it, withdraw it and issue another."""
    if record_of(db, trainee):
        raise Refusal(N_("This trainee already has a record. Withdraw it to issue another."))
    classroom, school = trainee.classroom, checked_text(school, LONGEST_TITLE, N_("School"), "school")
    grade, course = course_grades(db, classroom, [trainee], final=True)[0], course_of(db, classroom)
    sat = (one.assignment for one in grade.standings if one.assignment.exam and one.counted)
    if held := next((exam for exam in sat if not exam.released), None):
        raise Refusal(N_("The record would show the result of “%(title)s”. Release that first."), title=held.title)
    record = CompletionRecord(
        token=secrets.token_urlsafe(16),
        enrolment=trainee,
        school=school,
        trainee=trainee.name,
        course=course.title if course else classroom.name,
        games=list(games),
        rules=classroom.rules,
        results=_results(grade),
        issued_on=classroom.today,
    )
    db.add(record)
    return record


def last_school(db: Session, instructor: Person) -> str:
    """The school on the latest record in any of an instructor's classes, so that it is typed only once."""
    query = select(CompletionRecord.school).join(Enrolment).order_by(CompletionRecord.issued_on.desc()).limit(1)
    theirs = query.join(Teaching, Teaching.classroom_id == Enrolment.classroom_id)
    return db.scalar(theirs.where(Teaching.person_id == instructor.id)) or ""


def _results(grade: CourseGrade) -> RecordedResults:
    exams = [one for one in grade.standings if one.assignment.exam]
    exams.sort(key=lambda one: one.counted.run.started_at if one.counted else now())
    scores = tuple((one.assignment.title, one.counted.score.percent if one.counted else None) for one in exams)
    return RecordedResults(scores, grade.homework, grade.table_test, grade.total)
