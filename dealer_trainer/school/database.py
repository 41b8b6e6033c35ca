"""Opening the database, and bringing it up to date."""

from pathlib import Path
from sqlite3 import Connection as SQLiteConnection

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Engine, create_engine, event

from .data_folder import DATABASE_FILE

BUSY_SECONDS = 10


def open_database(folder: Path) -> Engine:
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    url = URL.create("sqlite", database=str(folder / DATABASE_FILE))
    engine = create_engine(url, connect_args={"timeout": BUSY_SECONDS})
    event.listen(engine, "connect", _configure_sqlite)
    try:
        migrate(engine)
    except BaseException:
        engine.dispose()
        raise
    return engine


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", "dealer_trainer.school:migrations")
    return config


def migrate(engine: Engine) -> None:
    with engine.begin() as connection:
        # The driver begins no transaction for DDL, and a migration must be all or nothing.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = alembic_config()
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _configure_sqlite(connection: SQLiteConnection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
