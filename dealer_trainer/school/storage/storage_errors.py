"""Why storage failed, in plain words. The driver's own text is never shown: it may quote a password or a row."""

import errno
import sqlite3

from sqlalchemy import exc

from ...errors import Refusal
from ...i18n import N_

READ_ONLY = N_("The database or its folder is read-only, or belongs to another user.")
FULL = N_("The disk is full. Free some space, then try again.")
LOCKED = N_("The database is busy, or locked by another program. Try again in a moment.")
DAMAGED = N_("The database is damaged, or is not a database. Restore a backup.")
MISSING = N_("The database file has been deleted, moved or replaced. Put it back, or restore a backup.")
EMPTIED = N_("The database file has been emptied. Restore a backup.")
DISK_FAULT = N_("The disk could not be read or written. It may be full, failing or unplugged.")
CANNOT_OPEN = N_("The database file cannot be opened. Check that its folder exists and is not read-only.")
UNREACHABLE = N_("PostgreSQL cannot be reached. Check that it is running, and its host and port.")
BAD_URL = N_(
    "The database URL is not valid. Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
    "with any special character in the password percent-encoded."
)
_LOGIN = N_("PostgreSQL refused the user name or the password.")
_NO_DATABASE = N_("PostgreSQL has no database or schema of that name. Create it first.")
_CROWDED = N_("PostgreSQL has too many connections. Try again in a moment.")

_SYSTEM: dict[int | None, str] = {
    errno.EROFS: READ_ONLY,
    errno.EACCES: READ_ONLY,
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EIO: DISK_FAULT,
}
_SQLITE = {
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_IOERR: DISK_FAULT,
    sqlite3.SQLITE_CANTOPEN: CANNOT_OPEN,
}
# By SQLSTATE, or by its class.
_POSTGRESQL = {
    "08": UNREACHABLE,
    "25006": N_("The PostgreSQL database is read-only."),
    "3F000": _NO_DATABASE,
    "40": LOCKED,
    "42501": N_("The PostgreSQL user lacks the right to create or change the tables."),
    "42P07": N_("The PostgreSQL database holds another program’s tables. Use an empty one."),
    "53100": FULL,
    "55P03": LOCKED,
    "57": UNREACHABLE,
    "57014": LOCKED,
    "58": DISK_FAULT,
    "XX001": DAMAGED,
    "XX002": DAMAGED,
}
# A failure to connect has no SQLSTATE, only words. The first match counts.
_CONNECTING = {
    "authentication failed": _LOGIN,
    "no password supplied": _LOGIN,
    "pg_hba.conf": N_("PostgreSQL’s pg_hba.conf does not let this user connect from here."),
    "too many": _CROWDED,
    "connection slots": _CROWDED,
    'role "': _LOGIN,
    "permission denied for database": _LOGIN,
    'database "': _NO_DATABASE,
    "invalid ": BAD_URL,
    "bad value": BAD_URL,
    "certificate": N_("The certificate for the connection to PostgreSQL is missing or not trusted."),
    "not support SSL": N_("The database URL asks for SSL, which this PostgreSQL does not offer."),
}


class DatabaseLost(exc.SQLAlchemyError):
    """SQLite's file is no longer the school's, or not this process's to use. Holds the marked message that says how."""


def explain_storage_error(error: Exception) -> Refusal | None:
    """Name the cause of a failure. None if storage is not to blame, as with a bug or a broken constraint."""
    message = _message(error.orig if isinstance(error, exc.DBAPIError) else error)
    return Refusal(message) if message else None


def sqlite_code(error: BaseException | None) -> int:
    """The primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _message(cause: BaseException | None) -> str | None:
    if isinstance(cause, DatabaseLost):
        return str(cause.args[0])
    if isinstance(cause, OSError):
        return _SYSTEM.get(cause.errno)
    if isinstance(cause, exc.TimeoutError):
        return LOCKED
    # psycopg may not be installed, so its errors are known by their attribute.
    if not hasattr(cause, "sqlstate"):
        return _SQLITE.get(sqlite_code(cause))
    if state := getattr(cause, "sqlstate", None):
        return _POSTGRESQL.get(state) or _POSTGRESQL.get(state[:2])
    lost = any(kind.__name__ == "OperationalError" for kind in type(cause).__mro__)
    matches = (message for words, message in _CONNECTING.items() if words in str(cause))
    return next(matches, UNREACHABLE if lost else None)
