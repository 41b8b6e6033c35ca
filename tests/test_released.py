"""Files that a release wrote open whole. These tests and their files stay as they are in every later release."""

import re
import shutil
import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest
from sqlalchemy import select
from sqlalchemy.orm import Session

from dealer_trainer.formats.room_files import read_room
from dealer_trainer.formats.rulebooks import book_from_key
from dealer_trainer.school.courses import planned_sets, timetable
from dealer_trainer.school.database import open_database
from dealer_trainer.school.sets.set_files import read_set
from dealer_trainer.school.storage.backups import restore
from dealer_trainer.school.storage.data_folder import DATABASE_FILE
from dealer_trainer.school.storage.tables import Classroom, Enrolment, Item, Run, StoredAnswer
from dealer_trainer.web.app import create_app
from dealer_trainer.web.settings import Settings
from tests.web.box.sitting import AtTable, deal_all
from tests.web.client import Browser, text

RELEASED = Path(__file__).parent / "released"
PASSWORD = "seven cards"


def row_counts(path):
    with closing(sqlite3.connect(path)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: connection.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for name in tables}


@pytest.fixture
def upgraded(tmp_path):
    engine = open_whole("database-0005.sqlite3", tmp_path)
    yield create_app(Settings(), engine)
    engine.dispose()


def open_whole(sample, folder):
    """Open a copy of a released database, and check that no table has lost or gained a row."""
    path = shutil.copy(RELEASED / sample, folder / DATABASE_FILE)
    before, engine = row_counts(path), open_database(folder)
    assert before.items() <= row_counts(path).items()
    return engine


def test_database_0005_opens_whole(upgraded):
    with upgraded.extensions["sessions"]() as db:
        questions = [question for item in db.scalars(select(Item)) for question in item.questions]
        code = db.scalar(select(Classroom.code))
    assert len({question.skill for question in questions}) == 10
    assert not any(question.disputed for question in questions)

    teacher = Browser(upgraded)
    desk = text(teacher.post("/teach/sign-in", {"name": "Instructor", "password": PASSWORD}))
    assert all(name in desk for name in ("Autumn", "Révision", "Friday game"))
    grades = text(teacher.get("/teach/classes/1/gradebook"))
    assert "Zoé 100%" in grades and "Sam 25%" in grades

    trainee = Browser(upgraded)
    assert "100%" in text(trainee.post("/sign-in", {"code": code, "name": "zoe", "password": PASSWORD}))
    assert trainee.get("/progress").status_code == 200
    assert "Who starts the betting?" in text(Browser(upgraded).get("/q/a-question"))
    assert "11 questions" in text(Browser(upgraded).get("/s/a-public-set"))


def test_database_0005_is_restored_over_a_newer_one(tmp_path):
    """Its pages are smaller than a new database's."""
    open_database(tmp_path).dispose()
    restore(tmp_path, Path(shutil.copy(RELEASED / "database-0005.sqlite3", tmp_path / "backup")))
    open_database(tmp_path).dispose()
    assert row_counts(tmp_path / "backup").items() <= row_counts(tmp_path / DATABASE_FILE).items()


def test_set_file_1_opens_whole():
    title, dealt_in, entries = read_set((RELEASED / "set-1.json").read_bytes())
    assert (title, dealt_in.rules.name, dealt_in.rules.raises, len(entries)) == ("Révision", "Friday game", 4, 11)
    questions = [question for entry in entries for question in entry.item.questions]
    assert len({question.skill for question in questions}) == 10
    assert not any(question.disputed for question in questions)
    assert entries[-1].item.hand.street == 7


def test_database_0006_and_a_printed_set_file_open_whole(tmp_path):
    engine = open_whole("database-0006.sqlite3", tmp_path)
    app = create_app(Settings(), engine)

    teacher = Browser(app)
    teacher.post("/teach/sign-in", {"name": "Instructor", "password": PASSWORD})
    grades = teacher.get("/teach/classes/1/gradebook")
    assert "Sam 66%" in text(grades) and "Zoé 66%" in text(grades)
    review = text(teacher.get(re.search(r'href="(/attempts/[^"]+)"', grades.text)[1]))
    assert all(change in review for change in ("1. Bring-in Voided", "reopened at 1/4", "question 2 marked right"))

    with (RELEASED / "set-1-printed.json").open("rb") as file:
        uploaded = teacher.post("/teach/sets/upload", {"file": file}).request.path
    for drill_set in ("/teach/sets/1", uploaded):
        assert "Version B · Code KJPXE" in text(teacher.get(f"{drill_set}/paper?versions=2"))

    trainee = Browser(app)
    trainee.post("/sign-in", {"code": "", "name": "Zoé", "password": PASSWORD})
    assert "Autumn · Winter" in text(trainee.get("/class"))
    assert '"Asia/Tokyo" selected' in trainee.get("/account").text
    engine.dispose()


def test_database_0007_opens_whole(tmp_path):
    """Its uploads were kept for a century."""
    engine = open_whole("database-0007.sqlite3", tmp_path)
    app = create_app(Settings(), engine)

    teacher = Browser(app)
    teacher.post("/teach/sign-in", {"name": "Instructor", "password": PASSWORD})
    assert re.search("Yann Abel .*Sam .*Ada Young", text(teacher.get("/teach/classes/1/trainees")))
    assert "Nia Okafor Day" in text(teacher.get("/teach/classes/1/roster/SwK7thh0Z4QM2jSV"))
    assert "Hand 2" in text(teacher.get("/desk/hands?upload=82vEOwIHWtXEDlMt"))
    assert Browser(app).get("/join/ADM2KT5YMU").request.path == "/sign-in"
    engine.dispose()


def test_database_0008_opens_whole(tmp_path):
    engine = open_whole("database-0008.sqlite3", tmp_path)

    trainee = Browser(create_app(Settings(), engine))
    trainee.post("/sign-in", {"code": "", "name": "Noor", "password": PASSWORD})
    path_page = text(trainee.get("/learn"))
    assert "Cards and hands You can skip it" in path_page
    assert "✓ One hand, start to finish Done The bring-in 3/" in path_page
    assert "Bring-in With help" in text(trainee.get("/mistakes"))
    engine.dispose()


def test_database_0009_and_the_files_of_its_room_open_whole(tmp_path):
    engine = open_whole("database-0009.sqlite3", tmp_path)
    app, room = create_app(Settings(), engine), read_room((RELEASED / "room.toml").read_bytes())
    assert (room.games, len(room.stakes), len(room.chips), room.rake.cap) == (
        ("stud8", "razz"),
        2,
        5,
        4,
    )

    trainee, teacher = Browser(app), Browser(app)
    trainee.post("/sign-in", {"code": "", "name": "Noor", "password": PASSWORD})
    teacher.post("/teach/sign-in", {"name": "Instructor", "password": PASSWORD})
    assert (
        read_room(trainee.get("/room/file").data) == read_room(teacher.get("/teach/classes/1/room/file").data) == room
    )
    assert "Score 2" in text(trainee.get(re.search(r'href="(/rounds/[^"]+)"', trainee.get("/rounds").text)[1]))
    assert "7 questions" in text(teacher.get("/teach/sets/1"))

    _title, dealt_in, entries = read_set((RELEASED / "set-1-chips.json").read_bytes())
    questions = [entry.item.question() for entry in entries]
    assert dealt_in.money == room.money and {question.room.chips for question in questions} == {room.chips}
    assert len(questions) == 7 and not any(question.disputed for question in questions)
    engine.dispose()


def test_database_0010_and_course_file_1_open_whole(tmp_path):
    """Its live round was left with an answer waiting for the reveal."""
    engine = open_whole("database-0010.sqlite3", tmp_path)
    teacher = Browser(app := create_app(Settings(), engine))
    teacher.post("/teach/sign-in", {"name": "Instructor", "password": PASSWORD})

    assert "2 Boards Thu, Mar 5" in text(teacher.get("/teach/classes/1/plan"))
    assert "× 60%" in text(teacher.get("/teach/classes/1/grades"))
    assert "Steady hands" in teacher.get("/teach/table-tests/1").text
    record = text(Browser(app).get("/records/a-record"))
    assert all(part in record for part in ("Our school", "Zoé", "Quiz 50%", "Table test 80%", "Seven-card stud, Razz"))
    assert "Question 2/2 Answered 1 of 1" in text(teacher.get("/teach/live/1"))
    assert "The class got 100% right" in text(teacher.post("/teach/live/1/end"))

    with (RELEASED / "course-1.json").open("rb") as file:
        uploaded = teacher.post("/teach/courses/upload", {"file": file})
    for page in map(text, (teacher.get("/teach/courses/2"), uploaded)):
        assert all(part in page for part in ("Cours du soir", "À 18 h.", "Live round Révision", "1 whole hand"))
        assert "Exam 2 questions · 5 minutes" in page
    written = teacher.get(f"{uploaded.request.path}/file").json
    assert written["weights"]["exams"] == 60 and written["checklist"][0]["name"] == "Mélange"
    engine.dispose()


def test_database_0010_keeps_its_exam_hour_its_due_dates_and_its_ids(tmp_path):
    path = shutil.copy(RELEASED / "database-0010.sqlite3", tmp_path / DATABASE_FILE)
    with closing(sqlite3.connect(path)) as connection, connection:
        # As if newer rows had been deleted.
        connection.execute("UPDATE sqlite_sequence SET seq = seq + 10")
        last_ids = dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))
    engine = open_database(tmp_path)
    with Session(engine) as db:
        assert dict(db.connection().exec_driver_sql("SELECT name, seq FROM sqlite_sequence").all()) == last_ids
        course = timetable.course_of(db, db.get(Classroom, 1))
        planned = [one for one in timetable.activities_in(course) if one.assignment]
        assert planned and course.exams_open_at is not None
        for one in planned:
            assignment = one.assignment
            assert (assignment.set_on, assignment.late_from) == (one.day.held_on, timetable.due_on(one.day))
            assert assignment.admission is None and assignment.opens_at == timetable.opening_of(one, course.classroom)
        assert all(trainee.joined_at == trainee.person.created_at for trainee in db.scalars(select(Enrolment)))
    engine.dispose()


def test_database_0011_opens_whole(tmp_path):
    """Its deleted class can be restored for a century."""
    engine = open_whole("database-0011.sqlite3", tmp_path)
    teacher = Browser(app := create_app(Settings(), engine))
    assert "Short (Autumn)" in text(teacher.post("/teach/sign-in", {"name": "Instructor", "password": PASSWORD}))

    assert "Nobody can start it until you open it" in text(teacher.get("/teach/classes/1"))
    assert "Openers: homework Excused" in text(teacher.get("/teach/trainees/1"))
    assert "Owner Leave this class Colleague" in text(teacher.get("/teach/classes/1/settings"))
    record = text(Browser(app).get("/records/a-record"))
    assert "Zoé Short Games" in record and "Quiz 50% Finals: exam Excused" in record and "Table test Excused" in record
    assert "The class is back" in text(teacher.post("/teach/classes/2/restore"))
    assert "Kim" in text(teacher.get("/teach/classes/2/trainees"))
    engine.dispose()


def test_database_0013_opens_whole(tmp_path):
    """Kim is in the middle of the second of three hands, and made a false stop in the first."""
    engine = open_whole("database-0013.sqlite3", tmp_path)
    kim = Browser(create_app(Settings(), engine))
    kim.post("/sign-in", {"name": "Kim Own", "password": PASSWORD})
    page = kim.get("/rounds/in-the-box")
    assert "Hand 2 of 3" in text(page) and AtTable(kim, page).stretch.moments[0].hand.street == 4
    assert "False stops 1" in text(deal_all(kim, page))
    engine.dispose()


@pytest.mark.parametrize("sample", ["database-0010.sqlite3", "database-0011.sqlite3", "database-0012.sqlite3"])
def test_an_upgrade_deals_no_course_set_again(tmp_path, sample):
    engine = open_whole(sample, tmp_path)
    with Session(engine) as db:
        classroom = db.get(Classroom, 1)
        course = timetable.course_of(db, classroom, whole=True)
        assert any(one.dealt_for for one in timetable.activities_in(course))
        assert not planned_sets.is_behind(course)
        classroom.games = ["hilo"]
        assert planned_sets.is_behind(course)
    engine.dispose()


@pytest.mark.parametrize("sample", ["database-0010.sqlite3", "database-0012.sqlite3"])
def test_printed_sheets_keep_their_codes_in_a_copy_and_through_a_file(tmp_path, sample):
    """The codes are those that the release of database 0010 prints."""
    engine = open_whole(sample, tmp_path)
    teacher = Browser(create_app(Settings(), engine))
    teacher.post("/teach/sign-in", {"name": "Instructor", "password": PASSWORD})

    def code(drill_set):
        return re.search(r"Code (\w+)", text(teacher.get(f"{drill_set}/paper")))[1]

    def uploaded(data):
        return teacher.post("/teach/sets/upload", {"file": (BytesIO(data), "set.json")}).request.path

    assert [code(f"/teach/sets/{number}") for number in (1, 2, 3)] == ["CY779", "RL8NX", "LQPV5"]
    assert code(teacher.post("/teach/sets/1/copy").request.path) == "CY779"
    assert code(uploaded(teacher.get("/teach/sets/1/file").data)) == "CY779"
    assert code(uploaded((RELEASED / "set-2.json").read_bytes())) == "RL8NX"
    engine.dispose()


def test_the_codes_of_a_set_file_1_on_chips_and_words_are_kept():
    _title, _room, entries = read_set((RELEASED / "set-1-chips.json").read_bytes())
    assert "2EXRB" in entries[0].item.printed_codes.values()


def test_database_0014_keeps_a_plan_and_its_day_half_done(tmp_path):
    engine = open_whole("database-0014.sqlite3", tmp_path)
    kim = Browser(create_app(Settings(), engine))
    kim.post("/sign-in", {"code": "", "name": "Kim Own", "password": PASSWORD})
    plan = kim.get("/account/data").json["plan"]
    assert (plan["background"], plan["ready_by"]) == ("holdem", "2027-03-01")
    assert [day["lessons"] for day in plan["days"]] == [["one-hand", "bring-in", "bets"]]
    assert "✓ Relaxed" in text(kim.get("/progress")) and "You are skipping 11 lessons" in text(kim.get("/learn"))
    assert "Question 3/15" in text(kim.get("/rounds/a-planned-round"))
    engine.dispose()


@pytest.mark.parametrize("dealt_ahead", [False, True])
def test_a_placement_left_half_way_and_answers_under_house_rules_are_kept(tmp_path, dealt_ahead):
    """A stored round is edited into both cases, as an earlier version would have written them."""
    path = shutil.copy(RELEASED / "database-0013.sqlite3", tmp_path / "edited.sqlite3")
    with closing(sqlite3.connect(path)) as old, old:
        (run,) = old.execute("SELECT id FROM round WHERE token = 'in-the-box'").fetchone()
        old.execute("DELETE FROM box_hand WHERE round_id = ?", (run,))
        old.execute("DELETE FROM answer WHERE round_id = ? AND position > 1", (run,))
        old.execute("DELETE FROM slot WHERE round_id = ? AND position > ?", (run, 1 + dealt_ahead))
        old.execute("UPDATE round SET mode = 'climb', length = 50, submitted_at = NULL WHERE id = ?", (run,))
        old.execute("UPDATE answer SET rulebook = rulebook || '+house' WHERE round_id = ?", (run,))
        steps = "json_set(steps, '$[0].rules.raises', 7)"
        old.execute(
            f"UPDATE item SET steps = {steps} WHERE id IN (SELECT item_id FROM answer WHERE round_id = ?)", (run,)
        )
    engine = open_whole(path, tmp_path)
    with Session(engine) as db:
        kept = db.get(Run, run)
        assert (kept.mode_id, kept.length, kept.submitted_at is None) == ("placement", 1 + dealt_ahead, dealt_ahead)
        assert book_from_key(db.get(StoredAnswer, (run, 1)).rulebook).house_rules == {"raises": 7}
        assert all(book_from_key(key) for key in db.scalars(select(StoredAnswer.rulebook)))
    engine.dispose()


def test_database_0015_and_the_files_of_its_room_and_set_open_whole(tmp_path):
    engine = open_whole("database-0015.sqlite3", tmp_path)
    teacher = Browser(app := create_app(Settings(), engine))
    assert "Buy-ins 1 question" in text(teacher.post("/teach/sign-in", {"name": "Instructor", "password": PASSWORD}))
    room = read_room((RELEASED / "room-tables.toml").read_bytes())
    assert read_room(teacher.get("/teach/classes/1/room/file").data) == room and room.currency == "$"
    assert [(table.games, table.stakes.big_bet) for table in room.tables] == [(("stud",), 10), (("stud8",), 20)]

    with (RELEASED / "set-3.json").open("rb") as file:
        uploaded = teacher.post("/teach/sets/upload", {"file": file}).request.path
    for drill_set in ("/teach/sets/1", uploaded):
        page = text(teacher.get(drill_set))
        assert all(part in page for part in ("Manual 3.2", "Pair of tens ✓", "Table 4: pay it.", "$10 on the end"))
        assert "Call the floor first." in page and "disputes" not in page
        assert "Version B · Code 5N3QH" in text(teacher.get(f"{drill_set}/paper?versions=2"))

    assert re.search("Ann 40%.* Bo 20%", text(teacher.get("/teach/classes/1/gradebook")))
    assert "2 scores have moved" in text(teacher.post("/teach/questions/key/1", {"right": "2"}))
    with app.extensions["sessions"]() as db:
        assert db.get(Classroom, 1).review_topics == ("Buy-ins",)
    engine.dispose()


def test_database_0016_opens_whole(tmp_path):
    engine = open_whole("database-0016.sqlite3", tmp_path)
    teacher = Browser(create_app(Settings(), engine))
    assert "for members of its classes" in text(teacher.get("/"))
    teacher.post("/teach/sign-in", {"name": "Instructor", "password": PASSWORD})
    assert "Ann Lee,ann@example.org,00042,Enrolled,66," in teacher.get("/teach/classes/1/grades.csv").text
    engine.dispose()
