import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, text
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.orm import Session

from dealer_trainer.errors import Refusal
from dealer_trainer.school import database
from dealer_trainer.school.database import open_database, secret
from dealer_trainer.school.storage import revisions
from dealer_trainer.school.storage.data_folder import DATABASE_FILE
from dealer_trainer.school.storage.storage_errors import explain_storage_error
from dealer_trainer.school.storage.tables import Base, Run


@contextmanager
def opened(folder, url=None):
    engine = open_database(folder, url)
    try:
        yield engine
    finally:
        engine.dispose()


def rows(path, query):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(query).fetchall()


@pytest.fixture
def first_release(tmp_path):
    """A database at the first revision, with a person and their round."""
    engine = create_engine(f"sqlite:///{tmp_path / DATABASE_FILE}")
    with engine.begin() as connection:
        revisions.upgrade(connection, "0001")
        connection.exec_driver_sql("INSERT INTO person VALUES (1, 'p', '2026-01-01 00:00:00')")
        connection.exec_driver_sql("INSERT INTO round VALUES (1, 'r', 1, NULL, 10, '2026-01-01 00:00:00')")
    engine.dispose()
    return tmp_path / DATABASE_FILE


def after_upgrading(monkeypatch, *statements):
    """As if the newest migration ended with these."""
    upgrade = revisions.upgrade

    def longer(connection):
        upgrade(connection)
        for statement in statements:
            connection.exec_driver_sql(statement)

    monkeypatch.setattr(revisions, "upgrade", longer)


def test_the_migrations_build_exactly_the_tables_in_use(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_sqlite_gives_no_id_twice(sqlite_template):
    numbered = {table.name for table in Base.metadata.sorted_tables if "id" in table.c} - {"installation"}
    counting = rows(sqlite_template, "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
    assert {name for (name,) in counting} == numbered


def test_each_installation_keeps_a_secret_of_its_own(tmp_path, engine, database_url):
    with opened(tmp_path, database_url) as again, opened(tmp_path / "other") as other:
        assert secret(engine) == secret(again) != secret(other)
    assert len(secret(engine)) == 64


@pytest.mark.slow
def test_processes_that_start_together_migrate_once_and_share_the_secret(tmp_path, database_url):
    script = (
        "import sys, pathlib; from dealer_trainer.school import database; print(flush=True); input();"
        "print(database.secret(database.open_database(pathlib.Path(sys.argv[1]), sys.argv[2])))"
    )
    command = [sys.executable, "-c", script, tmp_path, database_url or ""]
    processes = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
    secrets = {process.communicate()[0] for process in processes}
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert len(secrets) == 1


def test_a_newer_database_is_refused(tmp_path, engine, database_url):
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = 'future'"))
    with pytest.raises(Refusal, match="newer release"):
        open_database(tmp_path, database_url)


def test_a_newer_file_is_left_untouched(first_release):
    rows(first_release, "UPDATE alembic_version SET version_num = 'future'")
    before = first_release.read_bytes()
    with pytest.raises(Refusal, match="newer release"):
        open_database(first_release.parent)
    assert first_release.read_bytes() == before
    assert list(first_release.parent.iterdir()) == [first_release]


@pytest.mark.slow
def test_a_copy_is_kept_before_a_migration_and_only_then(tmp_path, first_release):
    for folder in (tmp_path, tmp_path, tmp_path / "new"):
        open_database(folder).dispose()
    (copy,) = tmp_path.glob("**/copies/*")
    assert rows(copy, "SELECT version_num, token FROM alembic_version, person") == [("0001", "p")]
    assert rows(first_release, "SELECT version_num FROM alembic_version") == [(revisions.known()[0],)]
    assert rows(first_release, "PRAGMA journal_mode") == [("wal",)]
    if os.name == "posix":
        assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("**/*.sqlite3")} == {0o600}


def test_no_cascade_fires_during_a_migration(first_release, monkeypatch):
    steps = ("CREATE TABLE old AS SELECT * FROM person", "DELETE FROM person", "INSERT INTO person SELECT * FROM old")
    after_upgrading(monkeypatch, *steps)
    open_database(first_release.parent).dispose()
    assert rows(first_release, "SELECT token FROM round") == [("r",)]


def test_a_migration_that_breaks_a_foreign_key_is_undone(first_release, monkeypatch):
    before = rows(first_release, "SELECT * FROM sqlite_master, alembic_version, person")
    after_upgrading(monkeypatch, "DELETE FROM person")
    with pytest.raises(Refusal, match="not upgraded"):
        open_database(first_release.parent)
    assert rows(first_release, "SELECT * FROM sqlite_master, alembic_version, person") == before


def test_foreign_keys_hold_afterwards_and_a_broken_one_is_no_storage_trouble(engine):
    with Session(engine) as db, pytest.raises(IntegrityError, match=r"(?i)foreign key") as caught:
        db.add(Run(person_id=404, length=1))
        db.commit()
    assert explain_storage_error(caught.value) is None


def test_a_locked_database_is_named(first_release, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    with closing(sqlite3.connect(first_release)) as other, pytest.raises(DBAPIError) as caught:
        other.execute("BEGIN IMMEDIATE")
        open_database(first_release.parent)
    assert "locked" in explain_storage_error(caught.value).message


@pytest.mark.parametrize(("pragma", "cause"), [("max_page_count=1", "disk is full"), ("query_only=ON", "read-only")])
def test_a_write_that_sqlite_refuses_is_named(tmp_path, pragma, cause):
    with opened(tmp_path) as engine, engine.connect() as connection, pytest.raises(DBAPIError) as caught:
        connection.exec_driver_sql(f"PRAGMA {pragma}")
        connection.exec_driver_sql("UPDATE installation SET secret = zeroblob(1000000)")
    assert cause in explain_storage_error(caught.value).message


def test_a_dropped_connection_is_named_and_recovers(tmp_path, postgresql, postgresql_url):
    def drop(connection):
        process = connection.scalar(text("SELECT pg_backend_pid()"))
        connection.rollback()
        with postgresql.connect() as server:
            assert server.scalar(text("SELECT pg_terminate_backend(:process, 5000)"), {"process": process})

    with opened(tmp_path / "unused", postgresql_url.replace("postgresql:", "postgres:", 1)) as engine:
        with engine.connect() as connection, pytest.raises(DBAPIError) as caught:
            drop(connection)
            connection.execute(text("SELECT 1"))
        assert "cannot be reached" in explain_storage_error(caught.value).message
        with engine.connect() as connection:
            drop(connection)
        assert len(secret(engine)) == 64
    assert not (tmp_path / "unused").exists()
