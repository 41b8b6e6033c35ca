"""A running app says why storage failed, loses nothing that it acknowledged, and recovers by itself."""

import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import event, exc

from dealer_trainer.school.storage.backups import copies_in
from dealer_trainer.school.storage.daily_copies import copy_if_due
from dealer_trainer.school.storage.data_folder import DATABASE_FILE
from tests.builders import form_for
from tests.school_builders import answers_in, asked_in, school, sit
from tests.web.client import Browser, text


@contextmanager
def with_pragma(engine, pragma):
    def set_it(connection, _):
        connection.execute(f"PRAGMA {pragma}")

    event.listen(engine, "connect", set_it)
    engine.dispose()
    yield
    event.remove(engine, "connect", set_it)
    engine.dispose()


@contextmanager
def locked(engine, path):
    with with_pragma(engine, "busy_timeout=10"), closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def damaged(engine, path):
    engine.dispose()
    whole = path.read_bytes()
    path.write_bytes(bytes(len(whole)))
    yield
    path.write_bytes(whole)


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (lambda engine, path: with_pragma(engine, "query_only=ON"), "is read-only"),
        (locked, "locked by another program"),
        (damaged, "The database is damaged"),
    ],
)
def test_an_answer_that_cannot_be_saved_says_why_and_can_be_sent_again(app, db, engine, tmp_path, failure, cause):
    made = school(db)
    attempt = sit(db, made.assignment, made.trainees[0], "+", submit=False)
    phone, question = Browser(app).become(made.trainees[0]), asked_in(db, attempt)[1]
    fields = {"csrf_token": phone.token(), **form_for(question, question.key)}
    db.close()
    with failure(engine, tmp_path / DATABASE_FILE):
        refused = phone.client.post(f"/exams/{attempt.token}/2", data=fields)
    assert refused.status_code == 503
    assert cause in text(refused) and "was not saved" in text(refused)
    assert phone.client.post(f"/exams/{attempt.token}/2", data=fields).status_code == 303
    assert [answer.correct for answer in answers_in(db, attempt)] == [True, True]


def test_a_full_disk_is_named_and_practice_goes_on_once_there_is_room(app, engine):
    phone, fields = Browser(app), {"skill": "winner", "game": "stud", "level": "1", "length": "50"}
    with with_pragma(engine, "max_page_count=1"):
        assert "The disk is full" in text(phone.post("/practise/mix", fields))
    assert "Question 1/50" in text(phone.post("/practise/mix", fields))


def replace_with_a_copy(path):
    shutil.copy(path, path.with_name("other")).replace(path)


LOSSES = {
    "deleted": (Path.unlink, "has been deleted"),
    "replaced": (replace_with_a_copy, "moved or replaced"),
    "emptied": (lambda path: os.truncate(path, 0), "has been emptied"),
    "log deleted": (lambda path: Path(f"{path}-wal").unlink(), "has been deleted"),
}


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted")
@pytest.mark.parametrize(("lose", "cause"), LOSSES.values(), ids=LOSSES)
def test_a_database_lost_under_a_running_server_acknowledges_nothing_and_names_its_copy(app, db, tmp_path, lose, cause):
    made = school(db)
    attempt = sit(db, made.assignment, made.trainees[0], "+", submit=False)
    phone, question = Browser(app).become(made.trainees[0]), asked_in(db, attempt)[1]
    fields = {"csrf_token": phone.token(), **form_for(question, question.key)}
    db.close()
    copy_if_due(tmp_path)
    lose(tmp_path / DATABASE_FILE)
    for _ in range(2):
        refused = phone.client.post(f"/exams/{attempt.token}/2", data=fields)
        assert refused.status_code == 503
        assert cause in text(refused) and copies_in(tmp_path)[-1].name in text(refused)
    assert phone.get("/no/such/page").status_code == 404


def test_an_error_page_needs_no_database(app, db, engine):
    phone = Browser(app).become(school(db).trainees[0])
    db.close()

    @event.listens_for(engine, "before_cursor_execute")
    def down(*_):
        raise exc.TimeoutError

    for method, address, status in (("GET", "/no/such/page", 404), ("PUT", "/", 405), ("POST", "/", 400)):
        assert phone.client.open(address, method=method).status_code == status
    assert phone.get("/progress").status_code == 503
