"""A running app says why storage failed, loses nothing that it acknowledged, and recovers by itself."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event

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
    phone = Browser(app)
    with with_pragma(engine, "max_page_count=1"):
        assert "The disk is full" in text(phone.post("/"))
    assert "Placement 1/10" in text(phone.post("/"))
