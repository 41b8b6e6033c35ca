"""Deleting, restoring and erasing a class; erasing a person; and removing an instructor."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import func, inspect, select

from dealer_trainer.school.courses import class_ending
from dealer_trainer.school.database import open_database
from dealer_trainer.school.storage.data_folder import DATABASE_FILE
from dealer_trainer.school.storage.tables import Classroom, Slot, Teaching
from dealer_trainer.school.storage.transactions import transaction
from dealer_trainer.web.app import create_app
from dealer_trainer.web.settings import Settings
from tests.builders import committed
from tests.school_builders import plan, school, short_course, sit
from tests.web.actors import PASSWORD, Teacher, User, accepted, id_in, listed
from tests.web.client import link, text

pytestmark = pytest.mark.slow


def everything(engine):
    with engine.connect() as connection:
        names = inspect(connection).get_table_names()
        return {name: connection.exec_driver_sql(f'SELECT * FROM "{name}" ORDER BY 1').all() for name in names}


def places(engine):
    """Every enrolment, apart from its note of time away."""
    return [row._asdict() | {"absences": None} for row in everything(engine)["enrolment"]]


def tables_with(engine, name):
    return [table for table, rows in everything(engine).items() if name.lower() in str([*map(tuple, rows)]).lower()]


def colleague_of(teacher):
    colleague = Teacher(teacher.app, "Colleague")
    teacher.do(f"{teacher.classroom}/share", instructor="Colleague")
    return colleague


def test_a_deleted_class_is_gone_for_everyone_and_comes_back_whole(app, engine, later):
    teacher, kim = Teacher(app), User(app, "Kim").sign_up()
    accepted(teacher.form(f"{teacher.classroom}/room").send(rules="tda"))
    colleague, ann, slip = colleague_of(teacher), teacher.trainee("Ann"), teacher.slip("Bob")
    kim.do(f"/join/{teacher.code}", name="Kim")
    teacher.trainee("Gus")
    teacher.do(f"{teacher.page_of('Gus')}/remove")
    issuing = teacher.form(f"{teacher.page_of('Kim')}/record").fill(school="Ours", game="stud")
    record = link(issuing.send(anyway="yes"), "/records/").partition("/records/")[2]
    exam = teacher.assign(quiz := teacher.new_set(), minutes=30)
    teacher.do(exam, change="close-desk")
    run, live = ann.start(exam).answer("+"), teacher.do(f"{teacher.classroom}/live/{id_in(quiz)}")
    phone = f"/class/live/{id_in(live)}"
    pages = [(teacher, page) for page in (teacher.classroom, exam, live, teacher.page_of("Ann"), run.review)]
    pages += [(colleague, teacher.classroom), (colleague, quiz), (ann, run.address), (ann, phone)]
    pages += [(ann, f"{phone}/version"), *((User(app), page) for page in (f"/join/{teacher.code}", slip))]
    pages.append((User(app), f"/records/{record}"))

    def signs_of_life():
        signing_in = User(app).post("/sign-in", {"code": teacher.code, "name": "Ann", "password": PASSWORD})
        return [
            *(user.get(page).status_code == 200 for user, page in pages),
            *("Autumn" in kim.reads(page) for page in ("/class", "/account")),
            "Rulebook: Poker TDA" in kim.reads("/practise"),
            User(app).get("/desk").status_code == 403,
            teacher.code in colleague.reads("/teach"),
            signing_in.status_code == 200,
        ]

    assert all(signs_of_life())
    before = places(engine)
    teacher.do(f"{teacher.classroom}/delete", confirm="Autumn")
    later(days=29)
    assert not any(signs_of_life())
    assert "Your class has been deleted" in ann.reads("/class") and "has been deleted" not in kim.reads("/class")
    teacher.form(link(teacher.get("/teach"), "/deleted"), "Restore this class").send(follow=False)
    assert places(engine) == before
    assert all(signs_of_life()) and run.running() and run.minutes_left() == 30


@pytest.mark.parametrize("by", ["the instructor's first page", "any form"])
def test_a_class_is_erased_once_its_time_is_up(app, engine, later, by):
    teacher = Teacher(app)
    teacher.trainee("Ximena").drill().answer("-")
    teacher.do(f"{teacher.classroom}/delete", confirm="Autumn")
    later(days=30, minutes=1)
    if by == "any form":
        assert teacher.post(f"{teacher.classroom}/restore", follow_redirects=False).status_code == 404
    else:
        teacher.get("/teach")
    app.extensions["eraser"].thread.join()
    assert tables_with(engine, "Ximena") == tables_with(engine, "Autumn") == []


def test_erasing_goes_in_small_steps_and_any_session_can_take_it_up(app, db, monkeypatch):
    monkeypatch.setattr(class_ending, "STEP_SIZE", 3)
    made, other = school(db, count=3, attempts=3), school(db, teacher="Other", count=3)
    plan(db, made, short_course())
    for trainee in made.trainees * 2:
        sit(db, made.assignment, trainee, "+")
    sit(db, other.assignment, other.trainees[0], "+")
    committed(db, class_ending.delete_class, made.classroom)
    assert class_ending.next_due(db) is None
    with transaction(db):
        class_ending.give_up(made.classroom)
    left = [15]
    while class_ending.next_due(db):
        with app.extensions["sessions"]() as restarted:
            committed(restarted, class_ending.erase_some, class_ending.next_due(restarted))
        left.append(db.scalar(select(func.count()).select_from(Slot)))
    assert list(dict.fromkeys(left)) == [15, 12, 9, 6, 3]
    assert list(db.scalars(select(Classroom.id))) == [other.classroom.id]


def test_a_stale_erase_form_cannot_touch_a_class_that_was_restored(app):
    teacher = Teacher(app)
    teacher.do(f"{teacher.classroom}/delete", confirm="Autumn")
    erasing = teacher.form(f"{teacher.classroom}/deleted", "Erase for good")
    assert erasing.send(confirm="Winter").status_code == 422
    teacher.do(f"{teacher.classroom}/restore")
    assert "Nothing was erased" in text(erasing.send(confirm="Autumn")) and teacher.code in teacher.reads("/teach")


@pytest.mark.parametrize("erased", ["trainee", "class", "own account", "own account, in a deleted class"])
def test_no_table_holds_an_erased_name(app, engine, erased):
    teacher, ximena = Teacher(app), User(app, "Ximena")
    if erased.startswith("own account"):
        ximena.sign_up()
    ximena.do(f"/join/{teacher.code}", name="Ximena", password=PASSWORD)
    page = teacher.page_of("Ximena")
    ximena.start(teacher.assign()).answer("+")
    teacher.do(f"{teacher.classroom}/trainees", names="Ximena")
    marking = teacher.form(teacher.do("/teach/table-tests", trainee=id_in(page)))
    marks = {name: ["4"] for name in marking.fields if name.startswith("mark-")}
    # Its notice is still waiting to be shown when the next form is sent.
    teacher.client.post(marking.action, data=marking.fields | marks | {"released": "yes"})
    assert "receipt" in tables_with(engine, "Ximena")
    tokens = {name: marking[name] for name in ("csrf_token", "form_token")}
    if erased in ("trainee", "own account"):
        teacher.client.post(f"{page}/erase", data=tokens | {"confirm": "Ximena"})
    else:
        teacher.client.post(f"{teacher.classroom}/delete", data=tokens | {"confirm": "Autumn"})
    if erased == "class":
        teacher.client.post(f"{teacher.classroom}/erase", data=tokens | {"confirm": "Autumn"})
        app.extensions["eraser"].thread.join()
    if erased.startswith("own account"):
        accepted(ximena.form("/account", "Delete for good").send(current=PASSWORD))
    assert tables_with(engine, "Ximena") == []


def test_a_colleague_cannot_take_a_class_from_its_owner(app, db):
    teacher = Teacher(app)
    colleague, classroom = colleague_of(teacher), teacher.classroom
    leaving = teacher.form(f"{classroom}/settings", "Leave this class")
    assert "This class belongs to Instructor" in text(colleague.post(leaving.action))
    tries = [colleague.post(f"{classroom}/{how}", {"confirm": "Autumn"}) for how in ("delete", "erase")]
    assert [one.status_code for one in tries] == [403, 404]
    assert colleague.get(f"/teach/instructors/{id_in(leaving.action)}/remove").status_code == 404
    teacher.do(f"{classroom}/share", instructor="Instructor")
    accepted(leaving.send())
    assert teacher.get(classroom).status_code == 404
    colleague.do(f"{classroom}/delete", confirm="Autumn")


def test_a_stored_class_is_owned_by_whoever_taught_it_first(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "released" / "database-0010.sqlite3", tmp_path / DATABASE_FILE)
    with closing(sqlite3.connect(path)) as stored, stored:
        senior, classroom = stored.execute("SELECT person_id, classroom_id FROM teaching").fetchone()
        stored.execute("INSERT INTO person (id, role, login, created_at) VALUES (99, 'instructor', 'x', '2026-01-01')")
        stored.execute("DELETE FROM teaching")
        stored.executemany(
            "INSERT INTO teaching (classroom_id, person_id) VALUES (?, ?)", [(classroom, 99), (classroom, senior)]
        )
    engine = open_database(tmp_path)
    with create_app(Settings(), engine).extensions["sessions"]() as db:
        assert dict(db.execute(select(Teaching.person_id, Teaching.owns)).all()) == {99: True, senior: False}
    engine.dispose()


def test_a_removed_instructors_work_passes_on_and_they_have_no_way_back(app, db, engine):
    head, leaver, heir = (Teacher(app, name) for name in ("Head", "Quillon", "Heir"))
    owned = [leaver.classroom, leaver.new_set(1), leaver.new_book(), leaver.do("/teach/courses/new", title="Mine")]
    leaver.new_class("Winter")
    leaver.do(f"{leaver.classroom}/delete", confirm="Winter")
    owned.append(f"{leaver.classroom}/deleted")
    head.do(f"{head.classroom}/share", instructor="Quillon")
    theirs, heads = (f"/invitation/{id_in(one.do('/teach/invite'))}" for one in (leaver, head))
    removing = head.form(link(leaver.get("/teach"), "/remove"))
    heirs_id = link(heir.get("/teach"), "/remove").split("/")[3]
    assert heir.get(removing.action).status_code == 404
    assert removing.send(heir=heirs_id, current="a wrong one").status_code == 422
    accepted(removing.send(heir=heirs_id, current=PASSWORD))
    assert [heir.get(page).status_code for page in (*owned, head.classroom)] == [200] * 5 + [404]
    assert [User(app).get(page).status_code for page in (theirs, heads)] == [404, 200]
    assert not leaver.is_signed_in() and tables_with(engine, "Quillon") == []


def test_the_school_is_never_left_without_an_instructor(app):
    head, other = Teacher(app, "Head"), Teacher(app, "Other")
    leaving, following = (one.form(link(one.get("/teach"), "/remove")) for one in (head, other))
    accepted(leaving.send(current=PASSWORD))
    assert "at least one instructor" in text(following.send(current=PASSWORD))
    assert len(listed(other.get("/teach"), "/teach/classes")) == 2 and not head.is_signed_in()


def test_an_open_invitation_is_listed_until_it_is_revoked(app):
    teacher, other = Teacher(app), Teacher(app, "Other")
    invitation = f"/invitation/{id_in(teacher.do('/teach/invite'))}"
    accepting = User(app).form(invitation)
    assert "Invitation from Instructor" in other.reads("/teach") and id_in(invitation) not in other.get("/teach").text
    assert "Invitation from" not in text(other.form("/teach", "Revoke").send())
    assert accepting.send(name="Eve", password=PASSWORD).status_code == 404


def test_a_deleted_class_stays_a_trainees_first_until_it_is_erased(app):
    first, second = Teacher(app, "First"), Teacher(app, "Second")
    first.trainee().do(f"/join/{second.code}", name="Ann")
    first.do(f"{first.classroom}/delete", confirm="Autumn")
    assert "Only their first class" in text(second.post(f"{second.page_of('Ann')}/reset_password"))
    first.do(f"{first.classroom}/erase", confirm="Autumn")
    app.extensions["eraser"].thread.join()
    second.do(f"{second.page_of('Ann')}/reset_password")
