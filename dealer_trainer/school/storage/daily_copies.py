"""Copies of the SQLite database that a server makes without being asked: one an hour, thinned to one a day."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from ...errors import Refusal
from ...i18n import N_
from .backups import COPIES_FOLDER, checked_database, copies_in, keep_copy
from .data_folder import DATABASE_FILE, with_logs

DAYS_KEPT = 14
HOURS_KEPT = 24
COPY_EVERY_SECONDS = 3600
_LABEL = "daily"
_NO_ROOM = N_("The disk is nearly full. Free some space.")


@contextmanager
def repeating(job: Callable[[], None], seconds: float) -> Iterator[None]:
    """Do a job this often on another thread, for as long as a block lasts."""
    ended = Event()

    def run() -> None:
        while not ended.wait(seconds):
            job()

    thread = Thread(target=run, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def copy_if_due(folder: Path) -> None:
    """Make a copy unless there is one from the last hour, and drop those that are no longer kept.

    A damaged database is never copied, so it cannot push a good copy out.
    """
    if any(abs(time.time() - copy.stat().st_mtime) < COPY_EVERY_SECONDS for copy in _automatic_copies(folder)):
        return
    for partial in (folder / COPIES_FOLDER).glob(f"*-{_LABEL}*.partial"):
        partial.unlink()
    _make_room(folder)
    made = keep_copy(checked_database(folder), _LABEL)
    copies = _automatic_copies(folder)
    days = sorted({_day_of(copy) for copy in copies})[-DAYS_KEPT:]
    kept = {*_last_of_each_day(copies), *copies[-HOURS_KEPT:]}
    for copy in copies:
        if copy != made and not (copy in kept and _day_of(copy) in days):
            copy.unlink(missing_ok=True)


def _make_room(folder: Path) -> None:
    """See that a copy would leave the database room to double, giving up hourly copies for it, oldest first."""
    needed = 2 * sum(path.stat().st_size for path in with_logs(folder / DATABASE_FILE)[:2] if path.exists())
    # The folder of copies may be a link to another disk.
    disk = folder / COPIES_FOLDER if (folder / COPIES_FOLDER).exists() else folder
    lacking = needed - shutil.disk_usage(disk).free
    copies = _automatic_copies(folder)
    hourly = sorted({*copies} - _last_of_each_day(copies))
    if lacking > sum(copy.stat().st_size for copy in hourly):
        raise Refusal(_NO_ROOM)
    while lacking > 0:
        oldest = hourly.pop(0)
        lacking -= oldest.stat().st_size
        oldest.unlink()


def _automatic_copies(folder: Path) -> list[Path]:
    return [copy for copy in copies_in(folder) if _LABEL in copy.name]


def _last_of_each_day(copies: list[Path]) -> set[Path]:
    return set({_day_of(copy): copy for copy in copies}.values())


def _day_of(copy: Path) -> str:
    return copy.name.partition("T")[0]
