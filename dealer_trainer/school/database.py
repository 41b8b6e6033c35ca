"""Opening the database, and bringing it up to date."""

import re
import sqlite3
import time
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, select
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import OperationalError

from ..errors import Refusal
from ..i18n import N_
from .storage import lost_database, revisions
from .storage.backups import keep_copy
from .storage.data_folder import BUSY_SECONDS, DATABASE_FILE, FULL_SYNC, in_use, private_database
from .storage.storage_errors import BAD_URL, DAMAGED, sqlite_code
from .storage.tables.people import Installation

# Two for each of the server's threads, since a download reads through a session of its own.
POOL_SIZE = 16
CONNECT_SECONDS = 5
LOCK_SECONDS = 5
# Any number would do, but every release must use the same.
MIGRATION_LOCK = 0x7CA2D57D


def open_database(folder: Path, url: str | None = None) -> Engine:
    """Open and upgrade the database: PostgreSQL if there is a URL, else SQLite in the folder."""
    # One name for one folder, which stays right if the program changes its directory.
    folder = folder.resolve()
    engine = _postgresql(url) if url else _sqlite(folder)
    try:
        with engine.connect() as connection:
            if url:
                _migrate_postgresql(connection)
            else:
                _migrate_sqlite(connection, folder / DATABASE_FILE)
                has_log = _use_write_ahead_log(connection)
    finally:
        # Empties the pool, so that the app never gets the connection whose foreign keys are off.
        engine.dispose()
    if not url:
        lost_database.watch(engine, folder / DATABASE_FILE, has_log=has_log)
    return engine


def secret(engine: Engine) -> str:
    """What signs the cookies."""
    with engine.connect() as connection:
        return connection.execute(select(Installation.secret)).scalar_one()


def sqlite_folder(engine: Engine) -> Path | None:
    """The data folder that an engine was opened on; None for PostgreSQL."""
    return Path(engine.url.database or "").parent if engine.dialect.name == "sqlite" else None


def _postgresql(text: str) -> Engine:
    """An engine on whatever libpq takes: a URL, with any number of hosts, or `key=value` pairs."""
    try:
        import psycopg
    except ImportError as error:
        raise Refusal(N_("PostgreSQL needs psycopg. Install Dealer Trainer with its extra: [postgresql].")) from error
    # SQLAlchemy's own URLs name a driver.
    text = re.sub(r"^(postgres(?:ql)?)\+\w+:", r"\1:", text.strip())
    try:
        options = psycopg.conninfo.conninfo_to_dict(text)
        # Without its query, whose own host would hide a wrong one before it.
        before_query = psycopg.conninfo.conninfo_to_dict(text.partition("?")[0]) if "://" in text else {}
        for host in f"{options.get('host', '')},{before_query.get('host', '')}".split(","):
            # The driver would let the error for a name such as a..b through. After a second @, the rest of a
            # password would be looked up as a host.
            if not host.startswith(("/", "@")) and b"@" in host.encode("idna"):
                raise Refusal(BAD_URL)
        if not re.fullmatch(r"[0-9,]*", str(options.get("port", ""))):
            raise Refusal(BAD_URL)
    except (psycopg.ProgrammingError, ValueError):
        # Their text may quote the password.
        raise Refusal(BAD_URL) from None
    options = {"connect_timeout": CONNECT_SECONDS, **options, "client_encoding": "UTF8"}
    engine = create_engine("postgresql+psycopg://", connect_args=options, pool_size=POOL_SIZE, pool_pre_ping=True)
    event.listen(engine, "connect", _configure_postgresql)
    return engine


def _configure_postgresql(connection: DBAPIConnection, _record: object) -> None:
    """Limit the wait for a lock, unless the URL or the server has. Without a limit, one lock can hold every thread."""
    connection.cursor().execute(
        "SELECT set_config('lock_timeout', %s, false) WHERE current_setting('lock_timeout') = '0'", [f"{LOCK_SECONDS}s"]
    )
    connection.commit()


def _migrate_postgresql(connection: Connection) -> None:
    if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
        message = N_(
            "The PostgreSQL database’s encoding is %(encoding)s, which cannot hold every name. "
            "Make one in UTF-8: createdb --encoding UTF8 --template template0 NAME"
        )
        raise Refusal(message, encoding=encoding)
    # Another process's migration may take any time.
    connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
    connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    if revisions.current(connection) != revisions.known()[0]:
        revisions.upgrade(connection)
    connection.commit()


def _sqlite(folder: Path) -> Engine:
    lost_database.refuse_if_lost(folder)
    url = URL.create("sqlite", database=str(private_database(folder)))
    # The connection last used still has its pages cached. Any other must read them again after each write.
    engine = create_engine(url, pool_size=POOL_SIZE, pool_use_lifo=True, connect_args={"timeout": BUSY_SECONDS})
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("PRAGMA synchronous=FULL", FULL_SYNC, "PRAGMA foreign_keys=ON"):
        connection.execute(pragma)


def _migrate_sqlite(connection: Connection, database: Path) -> None:
    if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        raise Refusal(DAMAGED)
    # Altering a table drops and rebuilds it, which must not cascade.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    # The driver begins no transaction for DDL, and a migration must be all or nothing. This is the lock too.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    revision = revisions.current(connection)
    if revision != revisions.known()[0]:
        if revision:
            # Refused under a running server, whose release needs the tables as they are.
            with in_use(database.parent, "server"):
                keep_copy(database, f"before-upgrade-from-{revision}")
        revisions.upgrade(connection)
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise Refusal(N_("The database was not upgraded, because some of its rows refer to missing ones."))
    connection.commit()


def _use_write_ahead_log(connection: Connection) -> bool:
    """Turn the write-ahead log on, and return whether the file system allowed it.

    That is stored in the file, so it waits until the file is accepted.
    """
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            return bool(connection.exec_driver_sql("PRAGMA journal_mode=WAL").scalar() == "wal")
        except OperationalError as error:
            # For this one statement, SQLite does not wait for another process by itself.
            if sqlite_code(error.orig) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
