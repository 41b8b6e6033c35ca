"""Who is ready, the course grade, and the record of completion."""

import csv
import re
from datetime import timedelta
from io import StringIO

import pytest
from sqlalchemy import func, select

from dealer_trainer.drills.skills import TRAPS
from dealer_trainer.school.courses.activities import new_activity
from dealer_trainer.school.reports import board
from dealer_trainer.school.storage.tables import Course, LiveQuestion, TableTestLine, now
from tests.builders import dealt, drill, form_for
from tests.school_builders import assign, course_day, drill_set, plan, school, short_course, sit, table_test
from tests.web.actors import Run, User, accepted, saying, under
from tests.web.client import link, text


@pytest.fixture
def made(db):
    made = school(db, count=1)
    made.address = f"/teach/classes/{made.classroom.id}"
    return made


@pytest.fixture
def teacher(app, made):
    return User(app).become(made.owner)


def line_of(teacher, address, name="Zoé"):
    return saying(accepted(teacher.get(address)), name)


def release(teacher, exam):
    accepted(teacher.form(f"/teach/assignments/{exam.id}", "Release results").send())


def exam_on_bring_ins(db, made, count=4):
    return assign(db, made.classroom, drill_set(db, made.owner, count, skills=("bring-in",), games=("stud",)), "Test")


def test_the_board_follows_releases_voids_and_idle_days(db, made, teacher, later):
    assert "Seven-card stud" in teacher.reads(made.address) and "not tried" in line_of(teacher, made.address)
    exam = exam_on_bring_ins(db, made)
    sit(db, exam, made.trainees[0], "+---")
    assert "1 of 4" not in line_of(teacher, made.address)
    release(teacher, exam)
    assert line_of(teacher, made.address).startswith("Zoé Started Bring-in: 1 of 4 right")
    accepted(
        [form for form in teacher.forms(f"/teach/assignments/{exam.id}/questions") if "/void/" in form.action][1].send()
    )
    assert "Bring-in: 1 of 3 right" in line_of(teacher, made.address)
    later(days=4)
    assert "No practice for 4 days" in line_of(teacher, made.address)


def test_a_large_board_says_which_lines_are_behind_and_catches_up(db, made, teacher, monkeypatch):
    monkeypatch.setattr(board, "SMALL_CLASS", 1)
    monkeypatch.setattr(board, "ANSWERS_A_PAGE", 4)
    exam = exam_on_bring_ins(db, made)
    for trainee in made.trainees:
        sit(db, exam, trainee, "----")
    release(teacher, exam)
    first = teacher.reads(made.address)
    assert "1 line is out of date" in first and first.count("0 of 4 right") == 1
    for address in (f"{made.address}?all=1", made.address):
        assert "out of date" not in teacher.reads(address) and teacher.reads(address).count("0 of 4 right") == 2


def test_a_game_that_the_course_has_not_reached_says_so(db, made, teacher):
    plan(db, made, short_course())
    assert re.match(r"Zoé Not tried Bring-in: not tried( Not tried Not taught yet){2}", line_of(teacher, made.address))


def test_the_first_reason_explains_the_verdict(app, db, made, teacher):
    plan(db, made, short_course())
    table_test(db, made.trainees[0], made.owner, 3)
    assert line_of(teacher, made.address).startswith("Zoé Not tried Bring-in: not tried")
    asked = [
        one for trap in ("suit-order", "ace-wrong-way", "wrong-end") for one in dealt(1, traps=(trap,), games=("stud",))
    ]
    Run(User(app).become(made.trainees[0]), f"/rounds/{drill(db, made.trainees[0].person, asked).token}").answer("+++")
    assert line_of(teacher, made.address).startswith("Zoé Started More to be taught. Table test: 60%")


@pytest.mark.both_databases
def test_what_to_reteach_becomes_a_live_round_on_that_trap(app, db, made, teacher):
    asked = dealt(5, skills=("bring-in",), level=3, traps=("suit-order",))
    run, zoe = drill(db, made.trainees[0].person, asked), User(app).become(made.trainees[0])
    for position, one in enumerate(asked, 1):
        zoe.do(f"/rounds/{run.token}/{position}", **form_for(one, one.traps["suit-order"]))
    page = teacher.get(made.address)
    assert TRAPS["suit-order"].name in under(page, "What to reteach")
    assert "What to reteach" in text(accepted(teacher.form(page, "Make it a live round").send()))
    assert "suit-order" in {one.item.question().aim for one in db.scalars(select(LiveQuestion))}


def test_the_course_grade_weighs_what_is_finished_or_due(app, db, made, teacher, later):
    grades, zoe = f"{made.address}/grades", made.trainees[0]
    homework = plan(db, made, short_course()).days[0].activity("practice").assignment
    assert line_of(teacher, grades) == "Zoé — — — —"
    User(app).become(zoe).start(f"/{homework.id}").answer("++-")
    sit(db, made.assignment, zoe, "+")
    table_test(db, zoe, made.owner, 5, released=False)
    # (2/3 × 20 + 1 × 50) / 70
    assert line_of(teacher, grades) == "Zoé 66% 100% — 90%"
    table_test(db, zoe, made.owner, 3)
    assert line_of(teacher, grades) == "Zoé 66% 100% 60% 81%"
    later(days=2)
    assert (line_of(teacher, grades), line_of(teacher, grades, "Sam")) == ("Zoé 33% 100% 60% 74%", "Sam 0% — — 0%")

    form = teacher.form(grades)
    assert "These make 130" in text(form.send(homework=50))
    accepted(form.send(homework=0, exams=25, table_tests=75))
    header, _sam, line = csv.reader(StringIO(teacher.get(f"{grades}.csv").data.decode("utf-8-sig")))
    assert header[-4:] == ["Homework (weight 0%)", "Exams (weight 25%)", "Table test (weight 75%)", "Course grade (%)"]
    assert line[-4:] == ["33", "100", "60", "70"]


@pytest.mark.parametrize("why", ["archived", "paused", "put off"])
@pytest.mark.both_databases
def test_work_that_cannot_be_done_does_not_fall_due(db, made, teacher, later, why):
    exam = plan(db, made, Course(title="One", days=[course_day(1, "One", (), new_activity("exam", "day", 1))]))
    exam = exam.days[0].activity("exam").assignment
    if why == "archived":
        teacher.do(f"{made.address}/archive", archived="yes")
    else:
        exam.paused_at, exam.opens_at = (now(), None) if why == "paused" else (None, now() + timedelta(days=3))
        db.commit()
    later(days=3)
    assert line_of(teacher, f"{made.address}/grades") == "Zoé — — — —"
    later(days=1)
    assert line_of(teacher, f"{made.address}/grades") == ("Zoé — 0% — 0%" if why == "put off" else "Zoé — — — —")


def test_a_record_stays_as_issued_and_its_page_shows_only_what_is_printed(app, db, made, teacher):
    zoe, stranger = f"/teach/trainees/{made.trainees[0].id}", User(app)
    sit(db, made.assignment, made.trainees[0], "+")
    form = teacher.form(f"{zoe}/record").fill(school="Harbour", game=["razz"])
    assert "Release that first" in text(form.send())
    release(teacher, made.assignment)
    printed = accepted(form.send())
    address = link(printed, "/records/")
    assert len(address.rpartition("/")[2]) >= 22

    table_test(db, made.trainees[0], made.owner, 1)
    teacher.do(zoe, name="Renamed")
    sheets = [re.search("<article.*</article>", page.text, re.S)[0] for page in (printed, stranger.get(address))]
    said = stranger.reads(address)
    assert sheets[0] == sheets[1] and "Renamed" not in said and "Instructor" not in said
    assert (
        "Harbour Record of completion Zoé Autumn Games Razz Rulebook Robert’s Rules Quiz 100% Course grade 100%" in said
    )
    assert "It is not a licence" in said
    assert teacher.get(f"{zoe}/data").json["records"][0]["school"] == "Harbour"
    assert "already has a record" in text(form.send(school="Another"))

    withdrawing = teacher.form(printed, "Withdraw it")
    accepted(teacher.form(f"{zoe}/record", "Withdraw it").send())
    newer = link(teacher.form(f"{zoe}/record").send(school="Another", game="razz", anyway="yes"), "/records/")
    assert "Nothing was withdrawn" in text(withdrawing.send()) and stranger.get(newer).status_code == 200


def test_an_early_record_ticks_no_game_and_counts_what_is_not_done_as_nothing(app, db, made, teacher):
    zoe, homework = made.trainees[0], plan(db, made, short_course()).days[0].activity("practice").assignment
    User(app).become(zoe).start(f"/{homework.id}").answer("+++")
    form = teacher.form(f"/teach/trainees/{zoe.id}/record").fill(school="Harbour")
    assert "Choose at least one game" in text(form.send())
    issued = accepted(form.send(game="stud", anyway="yes"))
    assert "Finals: exam Not taken Homework 50% Table test Not taken Course grade 10%" in text(issued)


@pytest.mark.parametrize("how", ["withdrawn", "erased"])
def test_a_records_page_goes(app, db, made, teacher, how):
    zoe = f"/teach/trainees/{made.trainees[0].id}"
    table_test(db, made.trainees[0], made.owner)
    address = link(teacher.form(f"{zoe}/record").send(school="Harbour", game="stud", anyway="yes"), "/records/")
    assert User(app).get(address).status_code == 200
    if how == "withdrawn":
        accepted(teacher.form(f"{zoe}/record", "Withdraw it").send())
    else:
        teacher.do(f"{zoe}/erase", confirm="Zoé")
    assert User(app).get(address).status_code == 404
    assert db.scalar(select(func.count()).select_from(TableTestLine)) == (7 if how == "withdrawn" else 0)
