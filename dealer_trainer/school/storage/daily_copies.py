"""A copy of the SQLite database for each day that a server runs, made without being asked."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from threading import Event, Thread

from ...errors import Refusal
from .backups import COPIES_FOLDER, checked_database, copies_in, keep_copy

DAYS_KEPT = 14
RENEW_EVERY_SECONDS = 3600
_LABEL = "daily"


@contextmanager
def daily_copies(folder: Path) -> Iterator[None]:
    """Keep today's copy made, from the start of a block to its end."""
    ended = Event()

    def copy() -> None:
        try:
            copy_for_today(folder)
        except (Refusal, OSError, sqlite3.Error) as error:
            logging.getLogger(__name__).error("Today’s copy of the database was not made: %s", error)

    def keep_copying() -> None:
        while not ended.wait(RENEW_EVERY_SECONDS / 12):
            copy()

    copy()
    Thread(target=keep_copying, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def copy_for_today(folder: Path) -> None:
    """Make today's copy, or renew it once it is an hour old, and drop the oldest.

    A damaged database is never copied, so it cannot push a good copy out.
    """
    daily, now = [copy for copy in copies_in(folder) if _LABEL in copy.name], datetime.now(UTC)
    todays = [copy for copy in daily if copy.name.startswith(f"{now:%Y%m%d}")]
    if any(now.timestamp() - copy.stat().st_mtime < RENEW_EVERY_SECONDS for copy in todays):
        return
    keep_copy(checked_database(folder), _LABEL)
    earlier = [copy for copy in daily if copy not in todays]
    for old in (*todays, *earlier[: 1 - DAYS_KEPT], *(folder / COPIES_FOLDER).glob(f"*-{_LABEL}*.partial")):
        old.unlink(missing_ok=True)
