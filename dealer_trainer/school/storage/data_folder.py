"""The folder that holds the SQLite database, and the lock that says it is in use."""

import errno
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path

from ...errors import Refusal
from ...i18n import N_

DATABASE_FILE = "dealer-trainer.sqlite3"
LOCK_FILE = "in-use.lock"
BUSY_SECONDS = 10
# Without it, macOS calls a write done while the drive still has it in its cache.
FULL_SYNC = "PRAGMA fullfsync=ON"

User = Literal["command", "server", "restore"]
_BEGIN = {"command": "BEGIN", "server": "BEGIN IMMEDIATE", "restore": "BEGIN EXCLUSIVE"}
_TAKEN = {
    "server": N_("Another server is running on this data folder. Stop it first, or use PostgreSQL to run several."),
    "restore": N_("A server is running on this data folder. Stop it first."),
}


def default_folder() -> Path:
    return user_data_path("dealer-trainer", appauthor=False)


def with_logs(database: Path) -> list[Path]:
    """The file and those that SQLite keeps beside it."""
    return [database.with_name(database.name + suffix) for suffix in ("", "-wal", "-shm", "-journal")]


def private_database(folder: Path) -> Path:
    """The database file, with no tables if it is new. It holds the secret, so only its owner may read it."""
    _make(folder)
    database = folder / DATABASE_FILE
    if not database.exists():
        _create(database)
    _require_writable(database)
    for path in with_logs(database):
        # The logs come and go, and some file systems have no modes.
        with suppress(OSError):
            path.chmod(0o600)
    return database


@contextmanager
def in_use(folder: Path, by: User) -> Iterator[None]:
    """Hold the folder for a block. One server may, with any number of commands beside it; or one restore alone.

    The lock is SQLite's, on an empty file: it can be shared on Windows too, and it ends with its process.
    """
    _make(folder)
    patience = BUSY_SECONDS if by == "command" else 0
    with closing(sqlite3.connect(folder / LOCK_FILE, timeout=patience, check_same_thread=False)) as lock:
        if by != "command":
            _require_writable(folder / LOCK_FILE)
        try:
            # Nothing is ever written, and a journal would need room on the disk.
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute(_BEGIN[by])
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if by in _TAKEN and error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refusal(_TAKEN[by]) from None
            raise
        yield


def _create(database: Path) -> None:
    """Make a database appear whole, so that a file of no bytes can only be one that was cut."""
    handle, name = tempfile.mkstemp(dir=database.parent, suffix=".new")
    os.close(handle)
    try:
        with closing(sqlite3.connect(name)) as new:
            new.execute("VACUUM")
        os.link(name, database)
    except FileExistsError:
        pass
    except OSError:
        # Some file systems have no links.
        Path(name).rename(database)
    finally:
        Path(name).unlink(missing_ok=True)


def _make(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    _require_writable(folder)


def _require_writable(path: Path) -> None:
    # SQLite would open it for reading, and fail only at the first write.
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
