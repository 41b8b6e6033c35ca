"""Being a data folder's one server: holding its lock, and keeping its copies made.

One process alone may serve, because SQLite up to 3.51.2 can lose a commit that meets another connection's checkpoint.
Within a process, `transactions` lets one thread write at a time, and a checkpoint is part of its commit.
"""

import logging
import os
from contextlib import ExitStack
from pathlib import Path
from threading import RLock

from sqlalchemy import Engine, event

from ..errors import Refusal
from ..i18n import N_
from .database import sqlite_folder
from .storage.backups import discard_unsent
from .storage.daily_copies import copy_if_due, repeating
from .storage.data_folder import in_use
from .storage.storage_errors import DatabaseLost, explain_storage_error

CHECK_EVERY_SECONDS = 60
_FORKED = N_(
    "This worker was forked after the database was opened, which SQLite does not allow. "
    "Run one worker, and let it load the app itself."
)


class _ServedFolder:
    """A folder that this process holds, for as long as any of its engines is open."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.engines: set[Engine] = set()
        self.copying_failure: Refusal | None = None
        with ExitStack() as held:
            held.enter_context(in_use(folder, "server"))
            discard_unsent(folder)
            self._copy()
            held.enter_context(repeating(self._copy, CHECK_EVERY_SECONDS))
            self.release = held.pop_all().close

    def _copy(self) -> None:
        try:
            copy_if_due(self.folder)
        except Exception as error:
            # Whatever it was, the next try must still come.
            if self.copying_failure is None:
                logging.getLogger(__name__).error("The database is not being copied: %s", error)
            cause = error if isinstance(error, Refusal) else explain_storage_error(error)
            self.copying_failure = cause or Refusal(N_("The server’s log has the cause."))
        else:
            self.copying_failure = None


_served: dict[Path | None, _ServedFolder] = {}
_changing = RLock()


def take_charge(engine: Engine) -> None:
    """Make this process the server of an engine's folder, until the engine is disposed of. PostgreSQL needs none."""
    if not (folder := sqlite_folder(engine)):
        return
    process = os.getpid()

    def hold_again(*_: object) -> None:
        try:
            _hold(folder, engine)
        except Refusal as refusal:
            raise DatabaseLost(refusal.message) from None

    def refuse_if_forked(*_: object) -> None:
        # A child inherits neither the folder's lock nor SQLite's own.
        if os.getpid() != process:
            raise DatabaseLost(_FORKED)

    _hold(folder, engine)
    event.listen(engine, "begin", refuse_if_forked)
    event.listen(engine, "engine_disposed", lambda _engine: _let_go(folder, engine))
    # An engine can be used again after it is disposed of.
    event.listen(engine, "do_connect", hold_again)


def copying_failure(engine: Engine) -> Refusal | None:
    """Why the automatic copies have stopped, if they have."""
    served = _served.get(sqlite_folder(engine))
    return served.copying_failure if served else None


def leave_checkpoints_to_the_server(engine: Engine) -> None:
    """Make an engine safe for a command that writes while a server may be running."""
    if sqlite_folder(engine):
        event.listen(engine, "connect", lambda connection, _record: connection.execute("PRAGMA wal_autocheckpoint=0"))


def _hold(folder: Path, engine: Engine) -> None:
    with _changing:
        if folder not in _served:
            _served[folder] = _ServedFolder(folder)
        _served[folder].engines.add(engine)


def _let_go(folder: Path, engine: Engine) -> None:
    with _changing:
        if served := _served.get(folder):
            served.engines.discard(engine)
            if not served.engines:
                _served.pop(folder).release()
