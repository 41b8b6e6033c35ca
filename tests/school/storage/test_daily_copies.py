"""The copies that a server makes by itself."""

import os
import shutil
from types import SimpleNamespace

import pytest

from dealer_trainer.errors import Refusal
from dealer_trainer.school.storage.backups import copies_in
from dealer_trainer.school.storage.daily_copies import DAYS_KEPT, HOURS_KEPT, copy_if_due
from dealer_trainer.school.storage.data_folder import DATABASE_FILE
from tests.school.storage.test_backups import SPOILERS, run


@pytest.fixture
def live(tmp_path, sqlite_template):
    (tmp_path / "copies").mkdir()
    return tmp_path / shutil.copy(sqlite_template, tmp_path / DATABASE_FILE)


def old_copies(folder, names, size=0):
    for name in names:
        (path := folder / "copies" / f"{name}.sqlite3").write_bytes(bytes(size))
        os.utime(path, (0, 0))


def names_in(folder):
    return [copy.stem for copy in copies_in(folder)]


def test_a_copy_from_before_a_mistake_outlasts_the_next_hours(tmp_path, live):
    run(live, "UPDATE installation SET secret = 'right'")
    copy_if_due(tmp_path)
    run(live, "UPDATE installation SET secret = 'mistake'")
    copy_if_due(tmp_path)
    assert len(copies_in(tmp_path)) == 1
    for _hour in range(2):
        for copy in copies_in(tmp_path):
            os.utime(copy, (0, 0))
        copy_if_due(tmp_path)
    assert sorted(run(copy) for copy in copies_in(tmp_path)) == [[("mistake",)], [("mistake",)], [("right",)]]


def test_the_newest_hours_are_kept_and_the_last_copy_of_each_recent_day(tmp_path, live):
    hourly = [f"202001{day:02}T{hour:02}0000Z-daily" for day in range(1, 21) for hour in (9, 10, 11)]
    old_copies(tmp_path, [*hourly, "20190101T090000Z-before-restore"])
    copy_if_due(tmp_path)
    days_last = hourly[2::3][1 - DAYS_KEPT :]
    assert names_in(tmp_path)[:-1] == sorted({"20190101T090000Z-before-restore", *days_last, *hourly[1 - HOURS_KEPT :]})


def test_a_copy_dated_in_the_future_stops_no_other(tmp_path, live):
    old_copies(tmp_path, [f"209901{day:02}T090000Z-daily" for day in range(1, 21)])
    os.utime(copies_in(tmp_path)[-1], (4e9, 4e9))
    copy_if_due(tmp_path)
    assert run(copies_in(tmp_path)[0]) == run(live)


def test_a_damaged_database_pushes_no_copy_out(tmp_path, live):
    old_copies(tmp_path, names := [f"202001{day:02}T090000Z-daily" for day in range(1, 21)])
    SPOILERS["page"](live)
    with pytest.raises(Refusal, match="damaged"):
        copy_if_due(tmp_path)
    assert names_in(tmp_path) == names


def test_on_a_tight_disk_hourly_copies_make_way_and_a_days_last_never_does(tmp_path, live, monkeypatch):
    size = live.stat().st_size
    old_copies(tmp_path, names := [f"20200101T{hour}0000Z-daily" for hour in (10, 11, 12)], size)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=size))
    copy_if_due(tmp_path)
    assert names_in(tmp_path)[:-1] == names[1:]
    os.utime(copies_in(tmp_path)[-1], (0, 0))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(Refusal, match="nearly full"):
        copy_if_due(tmp_path)
    assert names_in(tmp_path)[:-1] == names[1:]
