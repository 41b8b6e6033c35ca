"""A lock that is held on PostgreSQL refuses requests, and hangs none."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from dealer_trainer.school import database
from dealer_trainer.school.database import MIGRATION_LOCK, open_database
from dealer_trainer.school.storage.transactions import _SCHOOL_LOCK
from dealer_trainer.web.app import create_app
from dealer_trainer.web.settings import Settings
from tests.web.client import Browser, text

# A waiter that has outlasted the limit several times over.
WAITING = """SELECT count(*) FROM pg_locks JOIN pg_database ON database = oid AND datname = current_database()
    WHERE NOT granted AND waitstart < clock_timestamp() - interval '0.3 s'"""


@pytest.fixture
def impatient(tmp_path, fresh_postgresql, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    engine = open_database(tmp_path, url := fresh_postgresql())
    yield engine, url
    engine.dispose()


@pytest.mark.parametrize("lock", ["LOCK TABLE person", f"SELECT pg_advisory_xact_lock({_SCHOOL_LOCK})"])
def test_a_held_lock_is_named_to_writers_and_to_the_readers_that_it_stops(impatient, lock):
    engine, _ = impatient
    phone = Browser(create_app(Settings(), engine))
    assert phone.post("/sprint").status_code == 200
    fields = {"csrf_token": phone.token()}
    with engine.connect() as other:
        other.exec_driver_sql(lock)
        pages = [phone.client.post("/sprint", data=fields), phone.get("/progress")]
    assert [page.status_code for page in pages] == [503, 503 if "TABLE" in lock else 200]
    assert all("locked by another program" in text(page) for page in pages if page.status_code == 503)
    assert phone.client.post("/sprint", data=fields).status_code == 303


def test_a_start_waits_for_another_processs_migration(tmp_path, impatient):
    engine, url = impatient
    with ThreadPoolExecutor() as pool, engine.connect() as other:
        other.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        starting = pool.submit(open_database, tmp_path, url)
        while not starting.done() and not other.exec_driver_sql(WAITING).scalar():
            other.execute(select(func.pg_sleep(0.05)))
    starting.result().dispose()


def test_a_limit_in_the_url_stands(tmp_path, impatient):
    engine = open_database(tmp_path, impatient[1].replace("options=", "options=-clock_timeout%3D1min%20"))
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SHOW lock_timeout").scalar() == "1min"
    engine.dispose()
