"""Noticing that the SQLite file has been deleted, emptied or damaged. SQLite itself would carry on."""

from pathlib import Path

from sqlalchemy import Connection, Engine, event

from ...errors import Refusal
from ...i18n import N_
from .backups import copies_in, with_newest_copy
from .data_folder import DATABASE_FILE, with_logs
from .storage_errors import EMPTIED, MISSING, DatabaseLost


def refuse_if_lost(folder: Path) -> None:
    """Refuse to start a new school where there has been one."""
    database = folder / DATABASE_FILE
    # Looked for first: another process that is starting a new school makes these after its database.
    had_one = copies_in(folder) or any(log.exists() for log in with_logs(database)[1:])
    if database.exists() and not database.stat().st_size:
        lost = EMPTIED
    elif had_one and not database.exists():
        lost = MISSING
    else:
        return
    message = N_("%(cause)s To start a new school instead, use an empty data folder.")
    raise Refusal(message, cause=with_newest_copy(Refusal(lost), folder))


def watch(engine: Engine, database: Path, *, has_log: bool) -> None:
    """Have every transaction fail, before it commits, unless the file is still the one that was opened.

    The file is never opened to look: closing it would drop this process's locks on it.
    """
    inode, log = database.stat().st_ino, with_logs(database)[1]

    def check_file(*_: object) -> None:
        try:
            found = database.stat()
        except FileNotFoundError:
            raise DatabaseLost(MISSING) from None
        if found.st_ino != inode or not found.st_size:
            raise DatabaseLost(MISSING if found.st_size else EMPTIED)

    def check_commit(connection: Connection) -> None:
        try:
            check_file()
            if has_log and not log.exists():
                raise DatabaseLost(MISSING)
        except DatabaseLost:
            # SQLAlchemy takes the transaction for ended, and would hand it on open.
            connection.connection.rollback()
            raise

    # SQLite would make a new file in the place of a missing one.
    event.listen(engine, "do_connect", check_file)
    event.listen(engine, "begin", check_file)
    event.listen(engine, "commit", check_commit)
