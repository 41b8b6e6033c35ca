import csv
import json
import re
from datetime import UTC, datetime
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook

from dealer_trainer.school.sets import entries
from dealer_trainer.school.sets.dealing import STARTERS
from dealer_trainer.school.storage.tables import Assignment, DrillSet
from tests.builders import form_for
from tests.school_builders import a_wrong_answer, asked_in, assign, instructor, school, sit
from tests.web.client import Browser, link, text

NEW_SET = {"title": "Mine", "starter": "", "rules": "roberts"}
TERMS = {"kind": "exam", "deals": "same", "attempts": "1", "keep": "best", "pass_mark": "80"}


@pytest.fixture
def made(db):
    return school(db)


@pytest.fixture
def teacher(app, made):
    return Browser(app).become(made.owner)


def questions_at(db, address):
    stored = entries.in_order(db, db.get(DrillSet, int(address.split("/")[3])))
    return [entry.item.questions[0] for entry in stored]


def test_ten_quartered_pots_at_a_chosen_table(db, teacher):
    table = {
        "rules": "tda",
        "players": "6",
        "ante": "0,25",
        "bring_in": "1",
        "stakes": "2/4",
        "chip": ".25",
    }
    address = teacher.post("/teach/sets/new", NEW_SET | table).request.path
    section = {"skill": "split-pot", "game": "stud8", "level": "3", "count": "10", "trap": "quarter-missed"}
    refused = teacher.post(address, section | {"game": "razz"})
    assert "cannot arise in the games chosen" in text(refused) and 'value="quarter-missed" checked' in refused.text
    assert "10 questions added" in text(teacher.post(address, section))
    tables = [
        question.situation.hand.table for question in questions_at(db, address) if "quarter-missed" in question.traps
    ]
    assert [(table.rules.id, len(table.stacks), table.stakes.small_bet) for table in tables] == [("tda", 6, 8)] * 10


@pytest.mark.parametrize("name", STARTERS)
@pytest.mark.slow
def test_each_starter_is_ready_to_preview(teacher, name):
    page = text(teacher.post("/teach/sets/new", NEW_SET | {"starter": name}))
    assert {"final": "30 questions", "audition": "3 questions"}.get(name, "20 questions") in page


def test_questions_are_replaced_moved_and_removed(db, made, teacher):
    address = f"/teach/sets/{made.quiz.id}"
    before, ids = questions_at(db, address), [entry.id for entry in entries.in_order(db, made.quiz)]
    teacher.post(f"{address}/entries/{ids[0]}", {"change": "move", "place": "3"})
    teacher.post(f"{address}/entries/{ids[1]}", {"change": "remove"})
    teacher.post(f"{address}/entries/{ids[4]}", {"change": "replace"})
    db.expunge_all()
    *kept, replaced = questions_at(db, address)
    assert kept == [before[2], before[0], before[3]]
    assert (replaced.skill, replaced.aim) == (before[4].skill, before[4].aim) and replaced != before[4]


def test_a_house_rulebook_is_edited_and_moves_as_toml(teacher):
    teacher.post("/teach/rulebooks/new", {"name": "Cercle d’été", "base": "tda", "raises": "2", "open_pair": "pair"})
    saved = teacher.get("/teach/rulebooks/1/file").data
    assert saved.decode() == 'base = "tda"\nname = "Cercle d’été"\nopen_pair = "pair"\nraises = 2\n'
    assert 'value="pair" checked' in teacher.upload("/teach/rulebooks/upload", saved.decode().encode("utf-16")).text
    assert "“raise” is not a key" in text(teacher.upload("/teach/rulebooks/upload", b"base='tda'\nraise=1"))
    assert "Cercle d’été" in text(teacher.post("/teach/sets/new", NEW_SET | {"rules": "house-2"}))


@pytest.mark.both_databases
def test_a_set_is_open_by_link_until_it_is_closed(app, made, teacher):
    public = link(teacher.post(f"/teach/sets/{made.quiz.id}/public", {"public": "yes"}), "/s/")
    assert "Question 1/5" in text(Browser(app).post(public))
    teacher.post(f"/teach/sets/{made.quiz.id}/public", {"public": "no"})
    assert Browser(app).get(public).status_code == 404


def test_paper_versions_are_stored_so_that_the_key_matches(made, teacher):
    address = f"/teach/sets/{made.quiz.id}/paper?versions=3"
    assert "Version C" in text(first := teacher.get(address))
    assert teacher.get(address).text == first.text


def test_dates_are_read_in_the_classs_time_zone(db, made, teacher):
    dates = {"set": "final", "opens": "2099-07-01T09:00", "due": "2099-12-01T09:00"}
    address = f"/teach/classes/{made.classroom.id}/assign"
    assert "must come after" in text(teacher.post(address, TERMS | dates | {"due": "2099-01-01T09:00"}))
    stored = db.get(Assignment, int(teacher.post(address, TERMS | dates).request.path.split("/")[-1]))
    assert (stored.opens_at, stored.due_at) == (
        datetime(2099, 7, 1, 7, tzinfo=UTC),
        datetime(2099, 12, 1, 8, tzinfo=UTC),
    )


@pytest.mark.both_databases
def test_assigned_practice_gives_feedback_at_once_and_is_graded(app, db, made, teacher):
    teacher.post(f"/teach/classes/{made.classroom.id}/assign", TERMS | {"set": str(made.quiz.id), "kind": "practice"})
    teacher.post(f"/teach/assignments/{made.assignment.id}", {"change": "release"})
    phone = Browser(app).become(made.trainees[0])
    address = phone.post("/class/start/2").request.path.rpartition("/")[0]
    for position, question in enumerate(questions_at(db, f"/teach/sets/{made.quiz.id}"), 1):
        page = phone.post(
            f"{address}/{position}", form_for(question, question.key if position > 1 else a_wrong_answer(question))
        )
        assert ("✓ Right" if position > 1 else "✗ Not quite") in text(page) and "/q/" not in page.text
    assert "80% ✓ Pass" in text(phone.get("/class"))


def test_nothing_gives_an_exam_away_until_it_is_released(app, db, made, teacher):
    phone = Browser(app).become(made.trainees[0])
    attempt = sit(db, made.assignment, made.trainees[0], "+-", submit=False)
    exam, question = f"/exams/{attempt.token}", asked_in(db, attempt)[2]
    pages = [phone.post(f"{exam}/3", form_for(question, question.key))]
    pages += [
        phone.get(address) for address in (f"{exam}/1", f"{exam}/2", f"{exam}/overview", f"{exam}/clock", "/class")
    ]
    pages += [phone.post(f"{exam}/overview"), phone.get("/account/data")]
    for page in pages:
        assert not re.search(r'is-lit|is-right|is-wrong|verdict|/q/|"correct"|"key"|d dh|40%', page.text)
    assert len(json.loads(pages[-1].data)["rounds"][0]["answers"]) == 3
    for address, status in (
        (f"/attempts/{attempt.token}", 403),
        (f"/attempts/{attempt.token}/1", 403),
        (f"/rounds/{attempt.token}/1", 404),
    ):
        assert phone.get(address).status_code == status
    teacher.post(f"/teach/assignments/{made.assignment.id}", {"change": "release"})
    assert "40% Not passed" in text(phone.get("/class"))
    assert "✗ Not quite" in text(phone.get(f"/attempts/{attempt.token}/2"))
    assert "No answer was given" in text(phone.get(f"/attempts/{attempt.token}/5"))


def test_an_exam_resumes_at_the_same_question_with_its_answer(app, db, made, teacher):
    attempt = sit(db, made.assignment, made.trainees[0], "+++++", submit=False)
    position, question = next(pair for pair in enumerate(asked_in(db, attempt), 1) if pair[1].skill.kind.id == "seat")
    Browser(app).become(made.trainees[0]).get(f"/exams/{attempt.token}/{position}")
    another_phone = Browser(app).become(made.trainees[0])
    page = another_phone.post(f"/class/start/{made.assignment.id}")
    assert page.request.path.endswith(f"/{position}")
    assert f'value="{question.key}" required="" checked' in page.text
    teacher.post(f"/teach/assignments/{made.assignment.id}", {"change": "pause"})
    assert "The clock is stopped" in text(page := another_phone.get(page.request.path)) and "felt" not in page.text


def test_exported_grades_keep_a_formula_as_text(app, db):
    made = school(db, names=("=1+1", "Sam"), title="@SUM(A1)")
    sit(db, made.assignment, made.trainees[0], "++++-")
    teacher, address = Browser(app).become(made.owner), f"/teach/classes/{made.classroom.id}/grades"
    sheet = load_workbook(BytesIO(teacher.get(f"{address}.xlsx").data)).active
    line = ["=1+1", "Enrolled", 80, 4, 5, 0, "Pass", None, "4 of 5", None, None, 80, None, 80]
    assert [cell.value for cell in sheet[2]] == line
    assert sheet["A2"].data_type == "s"
    header, first, _ = csv.reader(StringIO(teacher.get(f"{address}.csv").data.decode("utf-8-sig")))
    assert (header[2], first[0], first[2]) == ("'@SUM(A1) – Score (%)", "'=1+1", "80")


def test_a_shared_class_opens_to_the_colleague_until_it_is_taken_back(app, db, made, teacher):
    colleague, address = instructor(db, "Colleague"), f"/teach/classes/{made.classroom.id}"
    theirs = Browser(app).become(colleague)
    teacher.post(f"{address}/share", {"instructor": "Colleague"})
    assert [theirs.get(page).status_code for page in (address, f"/teach/sets/{made.quiz.id}")] == [200, 200]
    assert theirs.post(f"/teach/sets/{made.quiz.id}/shuffle").status_code == 404
    teacher.post(f"{address}/unshare/{colleague.id}")
    assert theirs.get(address).status_code == 404
    assert "at least one instructor" in text(teacher.post(f"{address}/unshare/{made.owner.id}"))


def test_input_past_a_limit_is_refused_with_the_limit(made, teacher):
    assert "limit is 120 characters" in text(teacher.post("/teach/sets/new", NEW_SET | {"title": "x" * 121}))
    section = {"skill": "", "game": "stud", "level": "1", "count": "501"}
    assert "from 1 to 500" in text(teacher.post(f"/teach/sets/{made.quiz.id}", section))
    too_large = teacher.client.post(
        "/teach/rulebooks/upload", data=b"x" * 100_000, content_type="multipart/form-data; boundary=x"
    )
    assert "64 KB" in text(too_large)


@pytest.mark.parametrize(("sat", "weeks"), [(None, (1, 8)), (2, (1, 8)), (11, (4, 11)), (20, (13, 20))])
@pytest.mark.slow
def test_the_gradebook_opens_on_the_latest_results_and_leads_to_every_assignment(db, made, teacher, sat, weeks):
    made.assignment.title = "Week 1."
    db.commit()
    given = {week: assign(db, made.classroom, made.quiz, f"Week {week}.") for week in range(2, 21)}
    if sat:
        sit(db, given[sat], made.trainees[0], "+")

    def weeks_on(address, reader=teacher):
        return list(map(int, re.findall(r"Week (\d+)", text(reader.get(address)))))

    classroom = f"/teach/classes/{made.classroom.id}"
    assert weeks_on(f"{classroom}/gradebook") == list(range(weeks[0], weeks[1] + 1))
    pages = dict.fromkeys(tuple(weeks_on(f"{classroom}/gradebook?page={page}")) for page in range(1, 5))
    assert [week for page in pages for week in page] == weeks_on(classroom) == list(range(1, 21))
    assert "page=1" in (second := teacher.get(f"{classroom}/gradebook?page=2").text) and "page=3" in second
    assert weeks_on("/class", Browser(teacher.app).become(made.trainees[1])) == list(range(1, 21))
