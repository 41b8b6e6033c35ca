import errno
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from dealer_trainer.errors import Refusal
from dealer_trainer.school.database import open_database
from dealer_trainer.school.storage import backups
from dealer_trainer.school.storage.backups import back_up, restore
from dealer_trainer.school.storage.data_folder import DATABASE_FILE, in_use
from tests.tables import fill, rows_in, tables_in

RELEASED = Path(__file__).parents[2] / "released"
COURSE_TABLES = ["course", "course_day", "activity", "live_round", "live_question", "live_place"]
COURSE_TABLES += ["table_test", "table_test_line", "completion_record"]
# Each with some tables that have rows in it.
SCHOOLS = pytest.mark.parametrize(
    ("sample", "filled"), [("database-0010.sqlite3", COURSE_TABLES), ("database-0015.sqlite3", ["house_question"])]
)


def run(path, statement="SELECT secret FROM installation"):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


@pytest.fixture
def live(tmp_path, sqlite_template):
    (tmp_path / "data").mkdir()
    return shutil.copy(sqlite_template, tmp_path / "data" / DATABASE_FILE)


@pytest.fixture
def saved(tmp_path, live):
    """A backup, after which the database changed."""
    run(live, "UPDATE installation SET secret = 'then'")
    back_up(live.parent, path := tmp_path / "saved #1.db")
    run(live, "UPDATE installation SET secret = 'now'")
    return path


def overwrite(path, start):
    data = path.read_bytes()
    path.write_bytes(data[:start] + b"\xff" * 100 + data[start + 100 :])


SPOILERS = {
    "header": lambda path: overwrite(path, 0),
    "schema": lambda path: overwrite(path, 100),
    "page": lambda path: overwrite(path, 8192),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:10000]),
}


def test_a_backup_is_one_file_with_what_was_committed(tmp_path, live):
    with closing(sqlite3.connect(live)) as server:
        server.execute("UPDATE installation SET secret = 'in the log'")
        server.commit()
        server.execute("UPDATE installation SET secret = 'uncommitted'")
        back_up(live.parent, tmp_path / "saved")
    assert run(tmp_path / "saved") == [("in the log",)]
    assert run(tmp_path / "saved", "PRAGMA journal_mode") == [("delete",)]


def test_a_backup_never_overwrites(live, saved):
    with pytest.raises(Refusal, match="never overwrites"):
        back_up(live.parent, saved)
    assert run(saved) == [("then",)]


def test_a_failed_backup_leaves_no_file(tmp_path, live, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(backups, "_copy", full)
    with pytest.raises(OSError, match="full"):
        back_up(live.parent, tmp_path / "saved")
    assert not (tmp_path / "saved").exists()


def test_each_restore_keeps_what_it_replaces(live, saved):
    kept = restore(live.parent, saved)
    assert run(live) == [("then",)]
    kept_again = restore(live.parent, kept)
    assert (run(live), run(kept), run(kept_again)) == ([("now",)], [("now",)], [("then",)])


def test_a_restore_makes_a_missing_folder(tmp_path, saved):
    assert restore(tmp_path / "new", saved) is None
    assert run(tmp_path / "new" / DATABASE_FILE) == [("then",)]


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_damaged_database_is_not_backed_up_but_can_be_replaced(tmp_path, live, saved, spoil):
    spoil(live)
    with pytest.raises(Refusal, match="damaged"):
        back_up(live.parent, tmp_path / "other")
    size = live.stat().st_size
    assert restore(live.parent, saved).stat().st_size == size
    assert (run(live), run(live, "PRAGMA integrity_check")) == ([("then",)], [("ok",)])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        *((spoil, "damaged") for spoil in SPOILERS.values()),
        (lambda path: path.write_bytes(b""), "no Dealer Trainer data"),
        (lambda path: run(path, "DROP TABLE answer"), "no Dealer Trainer data"),
        (lambda path: run(path, "UPDATE alembic_version SET version_num = 'future'"), "newer release"),
    ],
)
def test_a_restore_checks_the_file_first(live, saved, spoil, cause):
    spoil(saved)
    with pytest.raises(Refusal, match=cause):
        restore(live.parent, saved)
    assert run(live) == [("now",)]


@pytest.mark.parametrize("user", ["server", "command"])
def test_a_restore_needs_the_folder_to_itself(live, saved, user):
    with in_use(live.parent, user), pytest.raises(Refusal, match="server is running"):
        restore(live.parent, saved)
    assert run(live) == [("now",)]


def test_a_restore_gives_up_on_a_database_that_another_program_has_locked(live, saved, monkeypatch):
    monkeypatch.setattr(backups, "BUSY_SECONDS", 0)
    with closing(sqlite3.connect(live)) as other, pytest.raises(Refusal, match="locked"):
        other.execute("BEGIN IMMEDIATE")
        restore(live.parent, saved)
    assert run(live) == [("now",)]


@SCHOOLS
def test_a_backup_holds_all_that_instructors_made(tmp_path, sample, filled):
    (folder := tmp_path / "data").mkdir()
    live, tables = shutil.copy(RELEASED / sample, folder / DATABASE_FILE), filled
    before = [run(live, f"SELECT * FROM {table}") for table in tables]
    back_up(folder, tmp_path / "saved")
    for table in tables:
        run(live, f"DELETE FROM {table}")
    restore(folder, tmp_path / "saved")
    assert all(before) and [run(live, f"SELECT * FROM {table}") for table in tables] == before


@SCHOOLS
def test_the_manuals_dump_and_restore_hold_it_on_postgresql(tmp_path, postgresql_url, sample, filled):
    shutil.copy(RELEASED / sample, tmp_path / DATABASE_FILE)
    source, engine = open_database(tmp_path), open_database(tmp_path, postgresql_url)
    with engine.begin() as connection:
        fill(connection, tables := tables_in(connection), rows_in(source, tables_in(source)))
        schema = connection.scalar(text("SELECT current_schema()"))
    before, dump = rows_in(engine, tables), tmp_path / "monday.dump"
    subprocess.run(["pg_dump", "--format=custom", f"--file={dump}", f"--schema={schema}", postgresql_url], check=True)
    with engine.begin() as connection:
        connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
    subprocess.run(["pg_restore", "--no-owner", "--single-transaction", f"--dbname={postgresql_url}", dump], check=True)
    assert all(before[table] for table in filled) and rows_in(engine, tables) == before
    source.dispose()
    engine.dispose()
