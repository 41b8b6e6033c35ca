"""An exam is sat when its instructor says, on cards that nobody has seen, and tells nothing until its release."""

import re
from datetime import time

import pytest
from sqlalchemy import select

from dealer_trainer.school.storage.tables import LiveQuestion
from tests.drills.marks import slow_except
from tests.school_builders import plan, school, short_course
from tests.web.actors import Teacher, User, accepted, id_in
from tests.web.client import text


def cards(questions):
    return {question.situation.hand for question in questions}


class Course:
    """A class whose exam is today."""

    def __init__(self, app, db, later, hour=None):
        made = school(db, count=1)
        self.day = plan(db, made, short_course(), exams_open_at=hour).days[2]
        self.exam, self.board = self.day.activity("exam").assignment, f"/teach/classes/{made.classroom.id}"
        self.teacher, self.zoe, self.sam = (User(app).become(one) for one in (made.owner, *made.trainees))
        later(days=2)

    def press(self, button):
        assert accepted(self.teacher.form(self.board, button).send()).request.path == self.board

    def refusal(self, trainee):
        page = trainee.post(f"/class/start/{self.exam.id}")
        assert page.status_code == 422
        return text(page)

    def exam_grade(self):
        return re.search(r"Sam \S+ (\S+)", self.teacher.reads(f"{self.board}/grades"))[1]


def test_a_new_course_has_no_hour_for_its_exams(app):
    assert Teacher(app).form("/teach/classes/new")["exams_open_at"] == ""


def test_the_instructor_opens_and_closes_a_courses_exam_from_the_board(app, db, later):
    course = Course(app, db, later)
    assert "Your instructor will open it" in course.refusal(course.zoe)
    course.press("Open the exam")
    attempt = course.zoe.start(f"/{course.exam.id}")
    course.press("Close the exam")
    assert "has closed this exam" in course.refusal(course.sam) and attempt.running()
    course.press("Open the exam")
    assert course.sam.start(f"/{course.exam.id}").running()


def test_an_exam_is_not_overdue_until_the_day_after_it_is_opened(app, db, later):
    course = Course(app, db, later)
    later(days=4)
    assert course.exam_grade() == "—"
    course.press("Open the exam")
    assert course.exam_grade() == "—"
    later(days=1)
    assert course.exam_grade() == "0%"
    assert "Finals: exam" in course.sam.reads("/class").partition("Overdue")[0]
    course.press("Close the exam")


def test_an_exam_that_is_closed_before_anyone_starts_has_not_been_held(app, db, later):
    course = Course(app, db, later)
    course.press("Open the exam")
    course.press("Close the exam")
    later(days=2)
    assert course.exam_grade() == "—"
    course.press("Open the exam")


@pytest.mark.parametrize("hour", [None, time()])
def test_a_moved_exam_is_shut_until_its_new_day_though_someone_has_begun(app, db, later, hour):
    course = Course(app, db, later, hour)
    if hour is None:
        course.press("Open the exam")
    attempt = course.zoe.start(f"/{course.exam.id}")
    accepted(course.teacher.form(f"{course.board}/plan", to=f"/{course.day.id}/move-the-rest").send())
    assert "Not open yet" in course.refusal(course.sam) and attempt.running()
    later(days=1)
    if hour is None:
        assert "Not open yet" in course.refusal(course.sam)
        course.press("Open the exam")
    assert course.sam.start(f"/{course.exam.id}").running()


@pytest.mark.both_databases
def test_an_exam_keeps_waiting_when_its_terms_are_saved_unless_they_give_an_hour(app, db, later):
    course = Course(app, db, later)
    terms = f"/teach/assignments/{course.exam.id}/terms"
    accepted(course.teacher.form(terms).send(pass_mark=50))
    assert "Not open yet" in course.refusal(course.zoe)
    accepted(course.teacher.form(terms).send(opens=f"{course.day.held_on}T00:00"))
    assert course.zoe.start(f"/{course.exam.id}").running()


@pytest.mark.parametrize(
    ("terms", "closed"),
    [({"minutes": 30}, True), ({}, False), ({"minutes": 30, "desk": "open"}, False), ({"desk": "closed"}, True)],
)
def test_a_timed_exam_closes_the_desk_to_all_but_instructors_unless_its_terms_say_otherwise(app, terms, closed):
    teacher, stranger = Teacher(app), User(app)
    exam, ann = teacher.assign(**terms), teacher.trainee()
    assert stranger.get("/desk").status_code == 200
    attempt = ann.start(exam)
    assert [user.get("/desk").status_code == 200 for user in (teacher, ann, stranger)] == [True, False, not closed]
    attempt.hand_in()
    assert stranger.get("/desk").status_code == 200


def practise(way, db, teacher, trainee, drill_set):
    """Put a set to a trainee outside an exam, and return what they were asked."""
    if way == "link":
        return trainee.begin(teacher.open_by_link(drill_set)).questions
    if way == "live round":
        teacher.do(f"{teacher.classroom}/live/{id_in(drill_set)}")
        return [one.item.question() for one in db.scalars(select(LiveQuestion))]
    return trainee.start(teacher.assign(drill_set, kind="practice" if way == "homework" else "exam")).questions


@pytest.mark.parametrize("way", ["homework", "link", "live round", "another exam"])
@pytest.mark.parametrize(
    "order",
    slow_except("exam assigned first", ["exam assigned first", "exam sat first", "practice first", "from a copy"]),
)
def test_an_unreleased_exam_never_shares_its_cards(app, db, way, order):
    teacher = Teacher(app)
    drill_set, ann, bob = teacher.new_set(2), teacher.trainee(), teacher.trainee("Bob")
    exam = order != "practice first" and teacher.assign(drill_set)
    if order == "exam sat first":
        ann.start(exam)
    practised = practise(way, db, teacher, bob, teacher.do(f"{drill_set}/copy") if "copy" in order else drill_set)
    exam = exam or teacher.assign(drill_set)
    sat = [trainee.start(exam).questions for trainee in (ann, bob)]
    assert cards(sat[0]) == cards(sat[1]) and not cards(sat[0]) & cards(practised)
    assert [(one.skill, one.aim) for one in sat[0]] == [(one.skill, one.aim) for one in practised]
    assert ("gets a fresh deal" in teacher.reads(exam)) == (
        order == "practice first" or (way == "another exam" and order != "exam sat first")
    )


def test_hand_picked_cards_and_whole_hands_are_kept_from_homework_until_the_release(app):
    teacher = Teacher(app)
    drill_set, ann = teacher.new_set(1), teacher.trainee()
    teacher.do(teacher.entries(drill_set)[0], change="pick")
    teacher.do(f"{drill_set}/hands", hands=1, hand_kind="showdown", game="stud")
    exam, homework = teacher.assign(drill_set), teacher.assign(drill_set, kind="practice")
    sat = cards(ann.start(exam).hand_in().questions)
    assert not sat & cards(ann.start(homework).questions)
    teacher.do(exam, change="release")
    assert sat == cards(teacher.trainee("Bob").start(homework).questions)


def test_someone_who_sits_an_exam_after_its_release_gets_other_cards(app):
    teacher = Teacher(app)
    exam = teacher.assign()
    first = teacher.trainee().start(exam).hand_in()
    teacher.do(exam, change="release")
    assert not cards(first.questions) & cards(teacher.trainee("Bob").start(exam).questions)


def test_a_pass_and_a_fail_look_alike_until_the_release(app):
    teacher = Teacher(app)
    exam = teacher.assign(attempts=2)
    attempts = [
        teacher.trainee(name).start(exam).answer(marks).hand_in() for name, marks in (("Ann", "+++"), ("Bob", "---"))
    ]

    def markup(attempt, address):
        page = attempt.user.get(address.format(token=attempt.token)).text
        page = re.sub(r'(name="\w+_token" value|data-(person|csrf|now))="[^"]*"', "", page[page.index("<main") :])
        return page.replace(attempt.token, "").replace(attempt.user.name, "")

    for address in ("/class", "/", "/progress", "/mistakes", "/practise", "/rounds", "/exams/{token}"):
        assert markup(attempts[0], address) == markup(attempts[1], address), address
    teacher.do(exam, change="release")
    assert markup(attempts[0], "/class") != markup(attempts[1], "/class")
