"""The head instructor's backup, from the browser."""

import errno
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest
from itsdangerous import TimestampSigner

from dealer_trainer.school.database import open_database
from dealer_trainer.school.storage import backups
from dealer_trainer.school.storage.backups import COPIES_FOLDER, last_copied_at, restore
from dealer_trainer.web.app import build_app, create_app
from dealer_trainer.web.settings import Settings
from tests.web.actors import PASSWORD, Teacher, User
from tests.web.client import link, text

ASKED = "Type your password to download a backup."


@pytest.fixture
def teacher(app):
    return Teacher(app)


def ask(teacher, password=PASSWORD):
    return teacher.form("/teach/school", to="/backup").send(current=password)


def test_a_downloaded_backup_restores_the_school_and_leaves_no_file_behind(teacher, tmp_path):
    teacher.trainee("Ann").drill().answer("+-")
    with teacher.get(link(ask(teacher), r"backup\?")) as download:
        assert "attachment; filename=dealer-trainer-20" in download.headers["Content-Disposition"]
        (file := tmp_path / "downloaded").write_bytes(download.data)
    assert not [*(tmp_path / COPIES_FOLDER).iterdir()]
    restore(tmp_path / "elsewhere", file)
    engine = open_database(tmp_path / "elsewhere")
    ann = User(build_app(Settings(), engine), "Ann").elsewhere(teacher.code)
    assert len(ann.get("/account/data").json["rounds"][0]["answers"]) == 2
    engine.dispose()


def test_it_takes_the_head_instructors_password_on_this_browser_just_now(app, teacher, monkeypatch):
    assert "That is not your current password." in text(ask(teacher, "a guess"))
    assert ASKED in teacher.reads("/teach/school/backup")
    address = link(ask(teacher), r"backup\?")
    assert Teacher(app, "Colleague").get(address).status_code == 403
    elsewhere = User(app)
    elsewhere.do("/teach/sign-in", name="Instructor", password=PASSWORD)
    assert ASKED in elsewhere.reads(address)
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda _: int(time.time()) + 302)
    assert ASKED in teacher.reads(address)


def test_a_full_disk_is_named_and_a_backup_that_was_cut_off_is_deleted(teacher, engine, tmp_path, monkeypatch):
    def fill_the_disk(_source, _target, standalone):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(backups, "_copy", fill_the_disk)
        assert "disk is full" in text(teacher.get(link(ask(teacher), r"backup\?")))
    assert not [*(tmp_path / COPIES_FOLDER).iterdir()]
    with backups.folder_for_download(tmp_path) as left_by_a_kill:
        create_app(Settings(), engine)
        assert not Path(left_by_a_kill).exists()


def test_the_page_says_when_the_last_copy_was_made(teacher, tmp_path):
    assert "has made no copy yet" in teacher.reads("/teach/school")
    (copies := tmp_path / COPIES_FOLDER).mkdir()
    for name in ("20300324T091500Z-daily", "20300325T143000Z-daily", "20300326T080000Z-damaged", "mine"):
        (copies / f"{name}.sqlite3").touch()
    assert last_copied_at(tmp_path) == datetime(2030, 3, 25, 14, 30, tzinfo=UTC)
    assert "last made a copy on Mar 25, 2030, 2:30 PM" in teacher.reads("/teach/school")


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_on_postgresql_it_names_pg_dump(teacher):
    assert "pg_dump" in teacher.reads("/teach/school") and "Get a backup" not in teacher.reads("/teach/school")
    assert "pg_dump" in text(teacher.post("/teach/school/backup", {"current": PASSWORD}))
