"""Copies of the SQLite database: making them, and putting one back."""

import os
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from ...errors import Refusal
from ...i18n import N_
from .data_folder import BUSY_SECONDS, DATABASE_FILE, FULL_SYNC, in_use, private_database, with_logs
from .revisions import refuse_newer
from .storage_errors import DAMAGED, EMPTIED, LOCKED, MISSING, sqlite_code

COPIES_FOLDER = "copies"
_SENDING = ".sending"
_UNREADABLE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def back_up(folder: Path, target: Path) -> None:
    """Copy the database to a new file. It is safe while serving, and neither makes nor migrates a database."""
    database = checked_database(folder)
    try:
        _copy_to_new(database, target)
    except FileExistsError as error:
        raise Refusal(N_("That file exists, and a backup never overwrites. Choose another name.")) from error
    except PermissionError as error:
        raise Refusal(N_("The folder for the backup is read-only, or belongs to another user.")) from error


def checked_database(folder: Path) -> Path:
    """The database file, if it is there and whole."""
    database = folder / DATABASE_FILE
    if not database.is_file():
        raise Refusal(N_("There is no database in the data folder."))
    if not database.stat().st_size:
        raise Refusal(EMPTIED)
    _check(database, if_damaged=DAMAGED)
    return database


def restore(folder: Path, source: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the replaced one is kept, if there was one."""
    database = folder / DATABASE_FILE
    # Opening it first names a missing file, which SQLite would create.
    source.open("rb").close()
    if database.exists() and source.samefile(database):
        raise Refusal(N_("That file is the database itself, not a backup."))
    _check(source, if_damaged=N_("That file is damaged, or is not a backup."))
    with in_use(folder, "restore"):
        kept = _keep_replaced(database)
        _copy(source, private_database(folder))
    return kept


def keep_copy(database: Path, label: str) -> Path:
    """Copy the database into the data folder's copies. The file gets its name only once it is whole."""
    kept = _free_name(database, label)
    _copy_to_new(database, partial := kept.with_suffix(f".{os.getpid()}.partial"))
    return partial.replace(kept)


def copies_in(folder: Path) -> list[Path]:
    """The whole copies that a data folder keeps, oldest first."""
    return sorted(copy for copy in (folder / COPIES_FOLDER).glob("*.sqlite3") if "-damaged" not in copy.name)


def folder_for_download(folder: Path) -> TemporaryDirectory[str]:
    """Make a place for a backup while it is sent. It is beside the copies, since the system's own may be small."""
    return TemporaryDirectory(dir=_copies_folder(folder), suffix=_SENDING)


def discard_unsent(folder: Path) -> None:
    """Delete the backups that a killed server was sending."""
    for unsent in (folder / COPIES_FOLDER).glob(f"*{_SENDING}"):
        shutil.rmtree(unsent, ignore_errors=True)


def last_copied_at(folder: Path) -> datetime | None:
    """When the newest of a data folder's copies was made, as its name says."""
    stamps = (re.match(r"\d{8}T\d{6}Z", copy.name) for copy in copies_in(folder))
    return max((datetime.fromisoformat(stamp[0]) for stamp in stamps if stamp), default=None)


def with_newest_copy(cause: Refusal, folder: Path) -> Refusal:
    """A failure's cause, with the copy to restore if it means that the database is lost."""
    if cause.message not in (DAMAGED, EMPTIED, MISSING) or not (copies := copies_in(folder)):
        return cause
    message = N_("%(cause)s The newest copy is %(copy)s, in the data folder.")
    return Refusal(message, cause=cause, copy=copies[-1].relative_to(folder))


def _keep_replaced(database: Path) -> Path | None:
    if not any(path.exists() for path in with_logs(database)):
        return None
    with suppress(Refusal):
        return keep_copy(checked_database(database.parent), "before-restore")
    # It cannot be restored, but someone may yet salvage it, or the answers in its log.
    kept = _free_name(database, "damaged")
    for old, new in zip(with_logs(database), with_logs(kept), strict=True):
        if old.exists():
            old.rename(new)
    return kept


def _copies_folder(folder: Path) -> Path:
    (copies := folder / COPIES_FOLDER).mkdir(exist_ok=True, mode=0o700)
    return copies


def _free_name(database: Path, label: str) -> Path:
    folder = _copies_folder(database.parent)
    stem = f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{label}"
    names = (folder / (f"{stem}-{n}.sqlite3" if n > 1 else f"{stem}.sqlite3") for n in count(1))
    return next(name for name in names if not name.exists())


def _check(path: Path, if_damaged: str) -> None:
    try:
        with _connect(path) as db:
            if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise Refusal(if_damaged)
            tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
            ours = tables >= {"alembic_version", "person", "answer"}
            if not ours or not (row := db.execute("SELECT version_num FROM alembic_version").fetchone()):
                raise Refusal(N_("The file holds no Dealer Trainer data."))
    except sqlite3.DatabaseError as error:
        if sqlite_code(error) in _UNREADABLE:
            raise Refusal(if_damaged) from error
        raise
    refuse_newer(row[0])


def _copy_to_new(source: Path, target: Path) -> None:
    target.touch(mode=0o600, exist_ok=False)
    try:
        _copy(source, target, standalone=True)
    except BaseException:
        target.unlink()
        raise


def _copy(source: Path, target: Path, standalone: bool = False) -> None:
    """Copy a database in one transaction on each side, so that it is of one moment, and all or nothing."""
    with _connect(source) as reading, _connect(target) as writing:
        writing.execute(FULL_SYNC)
        # A database with a write-ahead log refuses pages of another size than its own.
        if len({side.execute("PRAGMA page_size").fetchone() for side in (reading, writing)}) > 1:
            writing.execute("PRAGMA journal_mode=DELETE")
        reading.backup(writing, progress=_give_up_if_locked)
        if standalone:
            # With a write-ahead log, it could not be read from a read-only disk.
            writing.execute("PRAGMA journal_mode=DELETE")


def _give_up_if_locked(status: int, _remaining: int, _total: int) -> None:
    """Stop a copy that meets a lock, which Python would try again for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise Refusal(LOCKED)


def _connect(path: Path) -> closing[sqlite3.Connection]:
    # Absolute, because SQLite gives a meaning to names such as :memory:.
    return closing(sqlite3.connect(path.absolute(), timeout=BUSY_SECONDS))
