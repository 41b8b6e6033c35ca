"""`dealer-trainer backup` and `restore`, and opening the database for any command.

The storage layer is imported inside the functions, so that the other commands start quickly.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..drills.words.errors import explain_error
from ..errors import Refusal
from ..i18n import translator
from ..school.storage.data_folder import default_folder, in_use
from .options import data_option

if TYPE_CHECKING:
    from sqlalchemy import Engine

URL_VARIABLE = "DEALER_TRAINER_DATABASE_URL"


def database_url() -> str | None:
    return os.environ.get(URL_VARIABLE) or None


def data_folder(data: Path | None) -> Path:
    return (data or default_folder()).expanduser()


@contextmanager
def opened(data: Path | None, *, as_server: bool = False) -> Iterator["Engine"]:
    """The database, up to date. Storage failures become click errors, in the block too; and no restore can run."""
    from ..school import serving
    from ..school.database import open_database

    folder, url = data_folder(data), database_url()
    failure = f"Cannot use the database in {URL_VARIABLE}" if url else f"Cannot use the data folder {folder}"
    with ExitStack() as stack:
        with _explained(failure, None if url else folder, OSError, Refusal):
            if not url:
                stack.enter_context(in_use(folder, "command"))
            engine = open_database(folder, url)
            stack.callback(engine.dispose)
            if as_server:
                serving.take_charge(engine)
            else:
                serving.leave_checkpoints_to_the_server(engine)
        # The block's own refusals and files are its own to explain.
        with _explained(failure, None if url else folder):
            yield engine


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy the database to a new FILE, even while serving."""
    from ..school.storage import backups

    if database_url():
        raise click.ClickException(f"{URL_VARIABLE} is set, so the data is in PostgreSQL. Back it up with pg_dump.")
    folder = data_folder(data)
    with _explained(f"Cannot back up {folder} to {file}", folder, OSError, Refusal):
        backups.back_up(folder, file)
    click.echo(f"Backed up {folder} to {file}")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Replace the database with a backup FILE, and keep the old one."""
    from ..school.storage import backups

    if database_url():
        raise click.ClickException(
            f"{URL_VARIABLE} is set, so the data is in PostgreSQL. Restore a pg_dump file with pg_restore."
        )
    folder = data_folder(data)
    with _explained(f"Cannot restore {file} to {folder}", folder, OSError, Refusal):
        kept = backups.restore(folder, file)
    click.echo(f"Restored {file} to {folder}")
    if kept:
        click.echo(f"The database that it replaced is kept as {kept}")


@contextmanager
def _explained(failure: str, folder: Path | None, *also: type[Exception]) -> Iterator[None]:
    from sqlalchemy.exc import SQLAlchemyError

    from ..school.storage.backups import with_newest_copy
    from ..school.storage.storage_errors import explain_storage_error

    caught: tuple[type[Exception], ...] = (SQLAlchemyError, sqlite3.Error, *also)
    try:
        yield
    except caught as error:
        if refusal := error if isinstance(error, Refusal) else explain_storage_error(error):
            cause = explain_error(with_newest_copy(refusal, folder) if folder else refusal, translator("en"))
        else:
            cause = f"{getattr(error, 'strerror', None) or getattr(error, 'orig', error)}."
        raise click.ClickException(f"{failure}: {cause}") from error
