import os
import socket
import sqlite3
import subprocess
import sys
import uuid
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import make_url

from dealer_trainer.cli import main
from dealer_trainer.cli.storage import URL_VARIABLE
from dealer_trainer.school.storage.data_folder import DATABASE_FILE
from dealer_trainer.web.server import listening
from tests.school.storage.test_backups import SPOILERS

PASSWORD = "hunter2"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # If a refusal were missed, the test would hang.
    monkeypatch.setattr(listening, "serve", lambda *_: None)
    return lambda *arguments, url=None: CliRunner().invoke(
        main, [*arguments, "--data", str(tmp_path)], env={URL_VARIABLE: url}, catch_exceptions=False
    )


def refused(result, cause):
    return result.exit_code == 1 and cause in result.stderr and PASSWORD not in result.output


@contextmanager
def serving(folder):
    command = [sys.executable, "-m", "dealer_trainer", "--data", folder, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as process:
        try:
            assert "is at http" in process.stdout.readline()
            yield
        finally:
            process.kill()


@pytest.mark.slow
def test_a_server_lets_backup_in_and_keeps_restore_and_a_second_server_out_until_it_is_killed(tmp_path, run):
    with serving(tmp_path):
        assert refused(run("serve"), "Another server is running")
        assert run("backup", "saved").exit_code == 0
        assert refused(run("restore", "saved"), "server is running")
    result = run("restore", "saved")
    (kept,) = (tmp_path / "copies").glob("*restore*")
    assert result.exit_code == 0
    assert str(kept) in result.output
    assert run("serve").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["backup", "missing/saved"], "No such file"),
        (["backup", DATABASE_FILE], "never overwrites"),
        (["restore", "missing"], "No such file"),
        (["restore", DATABASE_FILE], "the database itself"),
        (["restore", __file__], "not a backup"),
    ],
)
def test_a_bad_file_is_named(run, engine, arguments, cause):
    assert refused(run(*arguments), cause)


def test_a_backup_of_nothing_makes_nothing(tmp_path, run):
    assert refused(run("backup", "saved"), "no database")
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_database_is_named(tmp_path, run):
    (tmp_path / DATABASE_FILE).write_text("not a database")
    assert refused(run("serve"), "damaged")


@pytest.mark.parametrize(
    ("lose", "cause"),
    [
        (Path.unlink, "deleted"),
        (lambda path: path.write_bytes(b""), "emptied"),
        *((one, "damaged") for one in SPOILERS.values()),
    ],
)
@pytest.mark.slow
def test_a_lost_database_starts_no_new_school_and_its_daily_copy_brings_it_back(tmp_path, run, lose, cause):
    def secret():
        with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as db:
            return db.execute("SELECT secret FROM installation").fetchone()

    assert run("serve").exit_code == 0
    before, (copy,) = secret(), (tmp_path / "copies").iterdir()
    lose(tmp_path / DATABASE_FILE)
    for _ in range(2):
        assert refused(result := run("serve"), cause) and result.stderr.count(copy.name) == 1
    assert run("restore", str(copy)).exit_code == run("serve").exit_code == 0
    assert secret() == before


@pytest.mark.parametrize("name", ["", DATABASE_FILE])
def test_a_read_only_folder_or_file_is_named(tmp_path, run, monkeypatch, name):
    # Modes do not bind root, so the system's answer is replaced.
    monkeypatch.setattr(os, "access", lambda path, mode: (path, mode) != (tmp_path / name, os.W_OK))
    assert refused(run("serve"), "read-only")


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_on_postgresql_the_commands_point_to_its_own(run, command):
    assert refused(run(command, "saved", url=f"postgresql://me:{PASSWORD}@/db"), "pg_dump")


@pytest.mark.parametrize(
    "url",
    [
        PASSWORD,
        f"mysql://me:{PASSWORD}@/db?host=FOLDER",
        f"postgresql://me:{PASSWORD}/db?host=FOLDER",
        f"postgresql://me:a@{PASSWORD}@/db?host=FOLDER",
        f"postgresql://me:{PASSWORD}@a..b/db?host=FOLDER",
        f"postgresql://me@/db?host=FOLDER&{PASSWORD}=1",
        f"postgresql://me@/db?host=FOLDER&sslmode={PASSWORD}",
        f"postgresql://me@/db?host=FOLDER&connect_timeout={PASSWORD}",
    ],
)
def test_a_bad_url_is_named_without_its_password(tmp_path, run, url):
    assert refused(run("serve", url=url.replace("FOLDER", str(tmp_path))), "URL is not valid")


def test_an_unreachable_postgresql_is_named(run):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://me:{PASSWORD}@127.0.0.1:{deaf.getsockname()[1]}/db"
        assert refused(run("serve", url=url), "cannot be reached")


@pytest.mark.parametrize(("part", "cause"), [("database", "no database"), ("username", "user name")])
def test_what_postgresql_lacks_is_named(run, postgresql_url, part, cause):
    url = make_url(postgresql_url).set(**{part: "missing"}).render_as_string(hide_password=False)
    assert refused(run("serve", url=url), cause)


def test_a_missing_driver_is_named(tmp_path, run, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert refused(run("serve", url=f"postgresql:///db?host={tmp_path}"), "[postgresql]")


def test_serving_on_postgresql_leaves_the_data_folder_alone(tmp_path, run, postgresql_url):
    assert run("serve", url=postgresql_url).exit_code == 0
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://{user}@{quoted}:{port}/{dbname}?options={options}",
        "postgres://{user}@{quoted}%2Fnone,{quoted}:{port}/{dbname}?options={options}&application_name=me@school",
        "postgresql://?host={quoted}&port={port}&user={user}&dbname={dbname}&options={options}",
        "postgresql+psycopg://{user}@/{dbname}?host={host}&port={port}&options={options}",
        "host={host} port={port} user={user} dbname={dbname} options={options_as_written}",
    ],
)
def test_postgresql_is_reached_by_whatever_libpq_takes(run, postgresql_url, monkeypatch, form):
    parts = {"port": "5432"} | conninfo_to_dict(postgresql_url)
    monkeypatch.setenv("PGPASSWORD", parts.get("password", ""))
    parts |= {"quoted": quote(parts["host"], safe=""), "options_as_written": parts["options"]}
    assert run("serve", url=form.format(**parts | {"options": quote(parts["options"])})).exit_code == 0


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_postgresql_database_that_is_not_utf8_is_refused(run, postgresql, encoding):
    name = f"test_{uuid.uuid4().hex}"
    url = postgresql.url.set(drivername="postgresql", database=name).render_as_string(hide_password=False)
    with postgresql.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
        try:
            assert refused(run("serve", url=url), f"encoding is {encoding}")
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name}")
