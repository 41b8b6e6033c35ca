import gc
import os
import shutil
import uuid
from collections import Counter
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from flask import Flask
from hypothesis import settings
from sqlalchemy import create_engine, event, make_url

from dealer_trainer.school.accounts import passwords
from dealer_trainer.school.database import open_database
from dealer_trainer.school.storage.data_folder import DATABASE_FILE
from dealer_trainer.school.storage.tables import base
from dealer_trainer.web.app import build_app
from dealer_trainer.web.settings import Settings
from tests.compiled import STATEMENTS, CompiledRule, CompiledTemplates
from tests.school_builders import QUICK_HASHER
from tests.tables import fill, rows_in, tables_in

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Storage, migrations, locks and receipts: all of these run on both databases. Other tests ask with `both_databases`.
ON_BOTH_DATABASES = [
    Path(__file__).parent / name
    for name in (
        "school/storage",
        "web/exam/test_races.py",
        "web/forms/test_sent_twice.py",
        "web/request/test_late_choices.py",
        "web/test_released_school.py",
    )
]
# A session that a test left open should fail the run, not hang it.
LOCK_TIMEOUT = "SET lock_timeout = '10s'"
RESTART_IDS = """SELECT setval(oid, 1, false) FROM pg_class
    WHERE relkind = 'S' AND relnamespace = current_schema()::regnamespace"""

# The commands under test must never reach a developer's real database.
os.environ.pop("DEALER_TRAINER_DATABASE_URL", None)
os.environ["DEALER_TRAINER_NO_BROWSER"] = "1"


Flask.jinja_options = {"bytecode_cache": CompiledTemplates()}
Flask.url_rule_class = CompiledRule
# The libraries' many objects never die, so looking through them often is wasted.
gc.set_threshold(20_000)


def pytest_terminal_summary(terminalreporter):
    reasons = Counter(
        report.longrepr[2].removeprefix("Skipped: ") for report in terminalreporter.stats.get("skipped", ())
    )
    if reasons:
        terminalreporter.line("Skipped: " + "; ".join(f"{count} as {reason}" for reason, count in reasons.items()))


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    is_listed = "database_url" in metafunc.fixturenames and any(map(test.path.is_relative_to, ON_BOTH_DATABASES))
    if is_listed or test.get_closest_marker("both_databases"):
        databases = ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]
        metafunc.parametrize("database_url", databases, indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"chromium", "postgresql"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def postgresql():
    """An engine on a database of this worker's own, since advisory locks reach across schemas."""
    if not (url := os.environ.get("TEST_DATABASE_URL")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("TEST_DATABASE_URL names no PostgreSQL")
    server = create_engine(make_url(url).set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    name = f"test_{uuid.uuid4().hex}"
    own = create_engine(server.url.set(database=name), isolation_level="AUTOCOMMIT")
    with server.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
        yield own
        own.dispose()
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    server.dispose()


@contextmanager
def empty_schema(server):
    schema = f"test_{uuid.uuid4().hex}"
    url = server.url.set(drivername="postgresql").update_query_dict({"options": f"-csearch_path={schema}"})
    with server.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        yield url.render_as_string(hide_password=False)
        connection.exec_driver_sql(LOCK_TIMEOUT)
        connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture
def postgresql_url(postgresql):
    """The URL of an empty schema."""
    with empty_schema(postgresql) as url:
        yield url


@pytest.fixture(scope="session")
def fresh_postgresql(postgresql, tmp_path_factory):
    """Call it for the URL of a schema as the migrations leave it. Wiping one is much faster than migrating."""
    with empty_schema(postgresql) as url:
        engine = open_database(tmp_path_factory.mktemp("unused"), url)
        rows = rows_in(engine, tables := tables_in(engine))

        def wiped():
            with engine.begin() as connection:
                connection.exec_driver_sql(LOCK_TIMEOUT)
                fill(connection, tables, rows)
                connection.exec_driver_sql(RESTART_IDS)
            return url

        yield wiped
        engine.dispose()


@pytest.fixture
def database_url(request):
    """None for SQLite. Either database is empty, unless the test also asks for `engine`."""
    if getattr(request, "param", None) != "postgresql":
        return None
    if "engine" in request.fixturenames:
        return request.getfixturevalue("fresh_postgresql")()
    return request.getfixturevalue("postgresql_url")


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    open_database(folder := tmp_path_factory.mktemp("template")).dispose()
    return folder / DATABASE_FILE


@pytest.fixture
def engine(tmp_path, database_url, sqlite_template):
    if not database_url:
        shutil.copy(sqlite_template, tmp_path)
    opened = open_database(tmp_path, database_url)
    opened.update_execution_options(compiled_cache=STATEMENTS)
    if not database_url:
        event.listen(opened, "connect", lambda connection, _: connection.execute("PRAGMA synchronous=OFF"))
    yield opened
    opened.dispose()


@pytest.fixture
def app(engine, monkeypatch):
    monkeypatch.setattr(passwords, "HASHER", QUICK_HASHER)
    made = build_app(Settings(), engine)
    made.config.update(TESTING=True, RANDOM=Random(1))
    return made


@pytest.fixture
def db(app):
    with app.extensions["sessions"]() as session:
        yield session


@pytest.fixture
def later(monkeypatch):
    """Call it with a timedelta's arguments to move the server's clock on."""
    skipped = []

    class Clock(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + sum(skipped, timedelta())

    monkeypatch.setattr(base, "datetime", Clock)
    return lambda **span: skipped.append(timedelta(**span))
