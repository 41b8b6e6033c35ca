"""Being a data folder's one server: holding its lock, and keeping its copies made.

One process alone may serve, because SQLite up to 3.51.2 can lose a commit that meets another connection's checkpoint.
Within a process, `transactions` lets one thread write at a time, and a checkpoint is part of its commit.
"""

import os
from contextlib import ExitStack
from pathlib import Path
from threading import RLock

from sqlalchemy import Engine, event

from ..errors import Refusal
from ..i18n import N_
from .database import sqlite_folder
from .storage.daily_copies import Copier
from .storage.data_folder import in_use
from .storage.storage_errors import DatabaseLost

_FORKED = N_(
    "This worker was forked after the database was opened, which SQLite does not allow. "
    "Run one worker, and let it load the app itself."
)


class _ServedFolder:
    """A folder that this process holds, for as long as any of its engines is open."""

    def __init__(self, folder: Path) -> None:
        self.engines: set[Engine] = set()
        with ExitStack() as held:
            held.enter_context(in_use(folder, "server"))
            self.copier = held.enter_context(Copier(folder))
            self.release = held.pop_all().close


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
    return served.copier.failure if served else None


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
