"""Opening the database, and bringing it up to date."""

import sqlite3
import time
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, OperationalError

from ..errors import Refusal
from ..i18n import N_
from .storage import revisions
from .storage.backups import keep_copy
from .storage.data_folder import BUSY_SECONDS, DATABASE_FILE, private_database
from .storage.storage_errors import BAD_URL, sqlite_code

# A connection for each of the server's threads.
POOL_SIZE = 16
CONNECT_SECONDS = 5
# Any number would do, but every release must use the same.
MIGRATION_LOCK = 0x7CA2D57D


def open_database(folder: Path, url: str | None = None) -> Engine:
    """Open and upgrade the database: PostgreSQL if there is a URL, else SQLite in the folder."""
    engine = _postgresql(url) if url else _sqlite(folder)
    try:
        with engine.connect() as connection:
            if url:
                _migrate_postgresql(connection)
            else:
                _migrate_sqlite(connection, folder / DATABASE_FILE)
                _use_write_ahead_log(connection)
    finally:
        # Empties the pool, so that the app never gets the connection whose foreign keys are off.
        engine.dispose()
    return engine


def _postgresql(text: str) -> Engine:
    try:
        url = make_url(text.strip())
        # After a second @, the rest of a password would be looked up as a host.
        if url.get_backend_name() not in ("postgres", "postgresql") or text.count("@") > 1:
            raise Refusal(BAD_URL)
        # The driver would let this error through, for a name such as a..b.
        (url.host or "").encode("idna")
        url = url.set(drivername="postgresql+psycopg", query={"connect_timeout": str(CONNECT_SECONDS), **url.query})
        return create_engine(url, pool_size=POOL_SIZE, pool_pre_ping=True)
    except (ArgumentError, ValueError):
        # Their text may quote the password.
        raise Refusal(BAD_URL) from None
    except ImportError as error:
        raise Refusal(N_("PostgreSQL needs psycopg. Install Dealer Trainer with its extra: [postgresql].")) from error


def _migrate_postgresql(connection: Connection) -> None:
    connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    if revisions.current(connection) != revisions.known()[0]:
        revisions.upgrade(connection)
    connection.commit()


def _sqlite(folder: Path) -> Engine:
    url = URL.create("sqlite", database=str(private_database(folder)))
    engine = create_engine(url, pool_size=POOL_SIZE, connect_args={"timeout": BUSY_SECONDS})
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate_sqlite(connection: Connection, database: Path) -> None:
    # Altering a table drops and rebuilds it, which must not cascade.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    # The driver begins no transaction for DDL, and a migration must be all or nothing. This is the lock too.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    revision, newest = revisions.current(connection), revisions.known()[0]
    if revision != newest:
        if revision:
            keep_copy(database, f"before-upgrade-from-{revision}")
        revisions.upgrade(connection)
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise Refusal(N_("The database was not upgraded, because some of its rows refer to missing ones."))
    connection.commit()


def _use_write_ahead_log(connection: Connection) -> None:
    """Turn the write-ahead log on. That is stored in the file, so it waits until the file is accepted."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL").all()
            return
        except OperationalError as error:
            # For this one statement, SQLite does not wait for another process by itself.
            if sqlite_code(error.orig) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
