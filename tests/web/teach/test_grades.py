"""The course grade is exact, fair to latecomers, checkable from the export, and moves only with a result."""

import csv
import re
from fractions import Fraction
from io import StringIO
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select

from dealer_trainer.school.assignments import terms
from dealer_trainer.school.classes import joining
from dealer_trainer.school.reports.course_grade import CourseGrade
from dealer_trainer.school.runs.marks import Score
from dealer_trainer.school.sets import entries
from dealer_trainer.school.storage.tables import DrillSet, Entry, Weights
from tests.builders import committed
from tests.drills.marks import slow_except
from tests.school_builders import PASSWORD, assign, drill_set, plan, school, short_course, sit, table_test
from tests.web.actors import SECTION, User, accepted, id_in, saying, under
from tests.web.client import text


@pytest.fixture
def made(db):
    """A class on day 1 of three, with no other work."""
    made = school(db, count=1)
    committed(db, terms.withdraw, made.assignment)
    made.course = plan(db, made, short_course())
    made.first, made.second = (day.activity("practice").assignment for day in made.course.days[:2])
    made.exam = made.course.days[2].activity("exam").assignment
    made.address, made.zoe = f"/teach/classes/{made.classroom.id}", f"/teach/trainees/{made.trainees[0].id}"
    return made


@pytest.fixture
def teacher(app, made):
    return User(app).become(made.owner)


@pytest.fixture
def zoe(app, made):
    return User(app).become(made.trainees[0])


def grade_of(teacher, made, name="Zoé"):
    return saying(accepted(teacher.get(f"{made.address}/grades")), name).removeprefix(f"{name} ")


def exported(teacher, made):
    lines = csv.DictReader(StringIO(teacher.get(f"{made.address}/grades.csv").data.decode("utf-8-sig")))
    return {line["Name"]: line for line in lines}


def worked_out_from(line):
    """The course grade, as someone with nothing but the export would check it."""
    total = weights = 0
    for part in ("Homework", "Exams", "Table test"):
        marks = re.findall(r"(\d+) of (\d+)|not done", line[f"{part}: marks that count"])
        weight = next(int(re.search(r"\d+", head)[0]) for head in line if head.startswith(f"{part} (weight"))
        if marks:
            total += weight * sum(Fraction(int(right or 0), int(out_of or 1)) for right, out_of in marks) / len(marks)
            weights += weight
    return str(floor(100 * total / weights)) if weights else ""


def test_exams_of_2_in_3_and_14_in_15_make_80(db, made, teacher):
    for count in (3, 15):
        exam = assign(db, made.classroom, drill_set(db, made.owner, count, skills=("bring-in",)), f"Of {count}")
        sit(db, exam, made.trainees[0], "+" * (count - 1))
    assert grade_of(teacher, made) == "— 80% — 80%"
    assert exported(teacher, made)["Zoé"]["Exams: marks that count"] == "2 of 3, 14 of 15"


SCORES = st.lists(
    st.integers(1, 30).flatmap(lambda most: st.builds(Score, st.integers(0, most), st.just(most))),
    min_size=1,
    max_size=3,
)


@given(SCORES, SCORES, SCORES)
@pytest.mark.slow
def test_a_grade_is_rounded_once(homework, exams, tests):
    averages = [sum(Fraction(one.right, one.out_of) for one in part) / len(part) for part in (homework, exams, tests)]
    exact = 20 * averages[0] + 50 * averages[1] + 30 * averages[2]
    assert 0 <= exact - CourseGrade(None, [], Weights(), (homework, exams, tests)).total < 1


def test_work_due_before_someone_joined_counts_only_if_they_finish_it(app, db, made, teacher, later):
    later(days=3)
    kim = User(app).become(committed(db, joining.join_as_newcomer, made.classroom, "Kim", PASSWORD))
    assert (grade_of(teacher, made, "Kim"), grade_of(teacher, made, "Sam")) == ("— — — —", "0% 0% — 0%")
    assert "homework" not in under(kim.get("/class"), "Overdue")
    assert "It counts only if you finish it" in kim.reads("/class")
    homework = kim.start(f"/{made.first.id}").answer("+")
    assert grade_of(teacher, made, "Kim") == "— — — —"
    homework.answer("+-", first=2)
    assert grade_of(teacher, made, "Kim") == "66% — — 66%"
    assert exported(teacher, made)["Kim"]["Boards: homework – Result"] == "Due before joining"


def test_nothing_falls_due_for_someone_who_was_removed(made, teacher, zoe, later):
    zoe.start(f"/{made.first.id}").answer("+++")
    teacher.do(f"{made.zoe}/remove")
    later(days=5)
    assert exported(teacher, made)["Zoé"]["Course grade (%)"] == "100"


@pytest.mark.parametrize("how", ["removed", "archived", "deleted"])
@pytest.mark.both_databases
def test_work_that_fell_due_while_they_could_not_do_it_counts_only_if_they_finish_it(made, teacher, zoe, later, how):
    leave, come_back, fields = {
        "removed": (f"{made.zoe}/remove", f"{made.zoe}/restore", {}),
        "archived": (f"{made.address}/archive", f"{made.address}/archive", {"archived": "yes"}),
        "deleted": (f"{made.address}/delete", f"{made.address}/restore", {"confirm": "Autumn"}),
    }[how]
    later(days=1)
    teacher.do(leave, **fields)
    later(days=3)
    teacher.do(come_back)
    # Day 1's homework was late before they left.
    assert grade_of(teacher, made) == "0% — — 0%" and "Boards: homework Due while away" in teacher.reads(made.zoe)
    zoe.become(made.trainees[0]).start(f"/{made.second.id}").answer("++")
    assert grade_of(teacher, made) == "50% — — 50%"


def test_an_exam_that_was_closed_before_someone_joined_gives_them_no_zero(db, made, teacher, later):
    later(days=2)
    sit(db, made.exam, made.trainees[0], "++")
    teacher.do(f"/teach/assignments/{made.exam.id}", change="close")
    committed(db, joining.join_as_newcomer, made.classroom, "Kim", PASSWORD)
    later(days=1)
    assert (grade_of(teacher, made, "Kim"), grade_of(teacher, made, "Sam")) == ("— — — —", "0% 0% — 0%")


def test_no_record_is_issued_in_mid_exam(db, made, teacher, later):
    later(days=2)
    sit(db, made.exam, made.trainees[0], "+", submit=False)
    refused = teacher.post(f"{made.zoe}/record", {"school": "Harbour", "game": "stud", "anyway": "yes"})
    assert refused.status_code == 422 and "They are still sitting “Finals: exam”" in text(refused)


@pytest.mark.both_databases
def test_any_piece_of_work_can_be_excused_for_one_trainee_and_counted_again(db, made, teacher, zoe, later):
    zoe.start(f"/{made.first.id}").answer("+++")
    table_test(db, made.trainees[0], made.owner, 1)
    later(days=3)
    assert grade_of(teacher, made) == "50% 0% 20% 16%"
    for title, grade in (("Boards: homework", "100% 0% 20% 26%"), ("Finals: exam", "100% — 20% 52%")):
        accepted(teacher.form(made.zoe, f"Excuse, {title}").send())
        assert grade_of(teacher, made) == grade
    stale = teacher.form(made.zoe, "Excuse, Table test")
    for token in ("one tab", "another"):
        accepted(stale.send(form_token=token))
    assert (grade_of(teacher, made), grade_of(teacher, made, "Sam")) == ("100% — — 100%", "0% 0% — 0%")
    assert "Boards: homework" not in under(zoe.get("/class"), "Overdue")
    assert "excused you" in zoe.reads("/class") and "Boards: homework" not in zoe.reads("/")
    assert teacher.get(f"{made.zoe}/data").json["excused"] == ["Boards: homework", "Finals: exam", "table test"]
    accepted(teacher.form(made.zoe, "Count it, Boards: homework").send())
    assert grade_of(teacher, made) == "50% — — 50%"


def test_an_excuse_is_only_for_the_trainees_own_class(db, made, teacher):
    other = school(db, teacher="Other", count=1)
    assert "not one of the choices" in text(teacher.post(f"{made.zoe}/excuse", {"work": other.assignment.id}))


def test_every_grade_can_be_checked_from_the_export_whose_columns_go_by_day(db, made, teacher, zoe, later):
    zoe.start(f"/{made.first.id}").answer("+")
    sit(db, assign(db, made.classroom, made.quiz), made.trainees[0], "+")
    table_test(db, made.trainees[0], made.owner, 4)
    teacher.do(f"/teach/trainees/{made.trainees[1].id}/excuse", work=made.first.id)
    for _day in range(4):
        for line in exported(teacher, made).values():
            assert worked_out_from(line) == line["Course grade (%)"]
        later(days=1)
    line = exported(teacher, made)["Zoé"]
    titles = [head.removesuffix(" – Marks") for head in line if head.endswith(" – Marks")]
    assert titles == ["Openers: homework", "Quiz", "Boards: homework", "Finals: exam"]
    cells = [line[f"Openers: homework – {column}"] for column in ("Score (%)", "Marks", "Out of", "Result")]
    assert cells == ["33", "1", "3", "Overdue"] and line["Boards: homework – Score (%)"] == "0"
    for page in (
        made.zoe,
        f"{made.address}/gradebook",
        f"{made.address}/sheets",
        f"/teach/assignments/{made.first.id}",
    ):
        assert "33%" in teacher.reads(page), page


@pytest.mark.parametrize("removed", ["course", 0, 1, 2])
def test_no_grade_moves_when_a_course_or_a_day_is_taken_away(app, db, made, teacher, zoe, later, removed):
    zoe.start(f"/{made.first.id}").answer("+")
    later(days=1)
    committed(db, joining.join_as_newcomer, made.classroom, "Kim", PASSWORD)
    later(days=1)
    before = {name: grade_of(teacher, made, name) for name in ("Zoé", "Sam", "Kim")}
    assert before["Zoé"] == "16% — — 16%"
    if removed == "course":
        page = teacher.form(f"{made.address}/plan", "Take the course away").send()
        assert "2 assignments have results or are overdue, so they stay" in text(page)
    else:
        teacher.do(f"/teach/days/{made.course.days[removed].id}/remove")
    assert {name: grade_of(teacher, made, name) for name in before} == before


def test_overdue_work_is_not_dropped_by_editing_its_day(made, teacher, later):
    later(days=1)
    refused = teacher.form(f"/teach/days/{made.course.days[0].id}").send(practice="")
    assert "it is overdue, and counts in grades" in text(refused) and grade_of(teacher, made) == "0% — — 0%"


@pytest.mark.parametrize("edit", slow_except("added to", ["added to", "hand-picked", "printed", "shared"]))
@pytest.mark.parametrize("how", ["course", "day", "other questions", "none", "withdrawn"])
@pytest.mark.both_databases
def test_a_days_set_with_the_instructors_own_work_in_it_is_never_deleted(db, made, teacher, edit, how):
    day, own = made.course.days[1], made.second.drill_set
    address, set_id = f"/teach/sets/{own.id}", own.id
    if edit == "added to":
        teacher.do(address, **SECTION, count=1)
    elif edit == "hand-picked":
        committed(db, entries.append, own, [Entry(item=entries.in_order(db, made.quiz)[0].item, picked=True)])
    elif edit == "printed":
        accepted(teacher.get(f"{address}/paper?versions=2"))
    else:
        teacher.do(f"{address}/public", public="yes")
    size = entries.size(db, own)
    if how == "course":
        assert "1 set was edited, printed or shared" in text(
            teacher.form(f"{made.address}/plan", to="/plan/remove").send()
        )
    elif how == "day":
        teacher.do(f"/teach/days/{day.id}/remove")
    elif how == "withdrawn":
        teacher.do(f"/teach/assignments/{made.second.id}/withdraw")
    else:
        accepted(teacher.form(f"/teach/days/{day.id}").send(practice=made.quiz.id if how != "none" else ""))
    assert set_id in db.scalars(select(DrillSet.id)).all() and entries.size(db, own) == size
    assert f'href="{address}"' in teacher.get("/teach").text


@pytest.mark.both_databases
def test_the_class_page_says_when_homework_is_due(db, made, teacher, zoe):
    def due():
        return re.search(r"Openers: homework .*?due by the end of \w+, \w+ (\d+)", zoe.reads("/class"))[1]

    first, second, _third = (day.held_on.day for day in made.course.days)
    assert due() == str(first)
    accepted(teacher.form(f"{made.address}/plan", to=f"/{made.course.days[1].id}/move-the-rest").send())
    assert due() == str(second)


@pytest.mark.parametrize("how", slow_except("saved twice", ["saved", "saved twice", "copied", "uploaded"]))
def test_a_record_names_the_course_however_it_came_to_the_class(app, made, teacher, how):
    course = teacher.do(f"{made.address}/plan/save")
    if how == "saved twice":
        course = teacher.do(f"{made.address}/plan/save")
    elif how == "copied":
        course = teacher.do(f"{course}/copy")
    elif how == "uploaded":
        course = teacher.upload("/teach/courses/upload", teacher.get(f"{course}/file").data).request.path
    classroom = teacher.form("/teach/classes/new").send(title="Spring", course=id_in(course))
    code = re.search(r"Spring Class code (\w+)", teacher.reads("/teach"))[1]
    User(app).do(f"/join/{code}", name="Kim", password=PASSWORD)
    kim = re.search(r"/teach/trainees/\d+", teacher.get(classroom.request.path).text)[0]
    record = text(accepted(teacher.form(f"{kim}/record").send(school="Harbour", game="stud", anyway="yes")))
    assert "Kim Short Games" in record and "Autumn" not in record


def complete_the_course(db, made, teacher, zoe, later, exam="++", mark=5):
    later(days=2)
    zoe.start(f"/{made.first.id}").answer("+++")
    zoe.start(f"/{made.second.id}").answer("++")
    if exam:
        sit(db, made.exam, made.trainees[0], exam)
        teacher.do(f"/teach/assignments/{made.exam.id}", change="release")
    if mark:
        table_test(db, made.trainees[0], made.owner, mark)


@pytest.mark.parametrize(
    ("left_out", "said", "recorded"),
    [
        ({"exam": ""}, "“Finals: exam” was not taken", "Finals: exam Not taken"),
        ({"exam": "+."}, "“Finals: exam” was not passed", "Finals: exam 50%"),
        ({"mark": None}, "The table test was not taken", "Table test Not taken Course grade 70%"),
        ({"mark": 2}, "The table test was not passed", "Table test 40%"),
    ],
)
@pytest.mark.slow
def test_a_record_of_an_incomplete_course_is_issued_only_when_asked_for(
    db, made, teacher, zoe, later, left_out, said, recorded
):
    complete_the_course(db, made, teacher, zoe, later, **left_out)
    assert said in teacher.reads(f"{made.zoe}/record")
    form = teacher.form(f"{made.zoe}/record").fill(school="Harbour", game="stud")
    assert f"Nothing was issued. {said}" in text(form.send())
    assert recorded in text(accepted(form.send(anyway="yes")))


def test_a_record_waits_for_a_table_tests_release_and_says_what_was_excused(db, made, teacher, zoe, later):
    complete_the_course(db, made, teacher, zoe, later, exam="", mark=None)
    teacher.do(f"{made.zoe}/excuse", work=made.exam.id)
    test = table_test(db, made.trainees[0], made.owner, 5, released=False)
    assert "table test is not released" in teacher.reads(f"{made.zoe}/record")
    fields = {"school": "Harbour", "game": "stud"}
    assert "table test is not released" in text(teacher.post(f"{made.zoe}/record", fields | {"anyway": "yes"}))
    teacher.do(f"/teach/table-tests/{test.id}", released="yes")
    record = text(accepted(teacher.post(f"{made.zoe}/record", fields)))
    assert "Finals: exam Excused Homework 100% Table test 100% Course grade 100%" in record
