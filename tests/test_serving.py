"""What the documented `create_app` recipe takes on: the folder, its copies and the first instructor's link."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from threading import Semaphore
from types import SimpleNamespace

import pytest

from dealer_trainer.cli.storage import opened
from dealer_trainer.errors import Refusal
from dealer_trainer.school.database import open_database
from dealer_trainer.school.storage import daily_copies
from dealer_trainer.school.storage.backups import copies_in, restore
from dealer_trainer.school.storage.data_folder import DATABASE_FILE, in_use
from dealer_trainer.web.app import create_app
from dealer_trainer.web.settings import Settings
from tests.school_builders import PASSWORD, school
from tests.web.client import Browser, text

ROOT = Path(__file__).parent.parent
STOPPED = "The automatic backups have stopped."


def test_the_recipe_copies_the_database_and_keeps_restore_out_while_its_engine_is_in_use(tmp_path, engine):
    app = create_app(Settings(), engine)
    (copy,) = copies_in(tmp_path)
    for _ in range(2):
        with pytest.raises(Refusal, match="server is running"):
            restore(tmp_path, copy)
        engine.dispose()
        assert restore(tmp_path, copy)
        assert Browser(app).get("/teach/sign-in").status_code == 200


def test_the_recipe_prints_a_link_until_there_is_an_instructor(app, engine, capsys):
    browser = Browser(create_app(Settings(), engine))
    (link,) = re.findall(r"/invitation/\S+", capsys.readouterr().err)
    assert browser.post(link, {"name": "Ida", "password": PASSWORD}).request.path == "/teach"
    create_app(Settings(), engine)
    assert capsys.readouterr().err == ""


def test_a_folder_that_has_a_server_is_neither_served_nor_upgraded(tmp_path, engine):
    with in_use(tmp_path, "server"), pytest.raises(Refusal, match="Another server is running"):
        create_app(Settings(), engine)
    (older := tmp_path / "older").mkdir()
    path = shutil.copy(ROOT / "tests/released/database-0005.sqlite3", older / DATABASE_FILE)
    with in_use(older, "server"), pytest.raises(Refusal, match="Another server is running"):
        open_database(older)
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT version_num FROM alembic_version").fetchall() == [("0005",)]


@pytest.mark.slow
def test_the_manuals_recipe_is_refused_in_a_second_process(tmp_path):
    recipe = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/public.md").read_text("utf-8"))[1]
    with in_use(tmp_path / "data", "server"):
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        second = subprocess.run([sys.executable, "-c", recipe], cwd=tmp_path, env=environment, capture_output=True)
    assert second.returncode == 1 and b"Another server is running" in second.stderr.splitlines()[-1]


def test_a_worker_forked_from_the_server_says_why_it_cannot_serve(engine, monkeypatch):
    browser = Browser(create_app(Settings(), engine))
    monkeypatch.setattr(os, "getpid", lambda: 0)
    page = browser.get("/teach/sign-in")
    assert page.status_code == 503 and "Run one worker" in text(page)


def test_a_command_runs_beside_the_server_and_never_checkpoints_its_log(tmp_path, engine):
    create_app(Settings(), engine)
    with opened(tmp_path) as commands, commands.connect() as beside, engine.connect() as server:
        assert beside.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == 0
        assert server.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() > 0
        assert [one.exec_driver_sql("PRAGMA fullfsync").scalar() for one in (beside, server)] == [1, 1]


def fail_with(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize(
    ("target", "failure", "cause"),
    [
        ("shutil.disk_usage", lambda _: SimpleNamespace(free=0), "The disk is nearly full."),
        (f"{daily_copies.__name__}.keep_copy", fail_with(PermissionError(13, "denied")), "read-only"),
        (f"{daily_copies.__name__}.keep_copy", fail_with(MemoryError()), "log has the cause"),
    ],
)
def test_instructors_are_told_while_copies_fail(app, db, engine, tmp_path, monkeypatch, target, failure, cause):
    made = school(db, names=("Zoé",), count=1)
    go_on, waiting = Semaphore(0), Semaphore(0)

    def wait(_seconds):
        waiting.release()
        return not go_on.acquire(timeout=10) or ended

    ended = False
    monkeypatch.setattr(daily_copies, "Event", lambda: SimpleNamespace(wait=wait, set=go_on.release))
    with monkeypatch.context() as broken:
        broken.setattr(target, failure)
        served = create_app(Settings(), engine)
    teacher = Browser(served).become(made.owner)
    for address in ("/teach", f"/teach/classes/{made.classroom.id}"):
        assert STOPPED in (said := text(teacher.get(address))) and cause in said
    assert STOPPED not in text(Browser(served).become(made.trainees[0]).get("/class"))
    go_on.release()
    assert waiting.acquire(timeout=10) and waiting.acquire(timeout=10)
    ended = True
    assert copies_in(tmp_path) and STOPPED not in text(teacher.get("/teach"))
