"""Erasing deleted classes beside the requests, which set it going, so that no server needs a scheduled job."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from threading import Lock, Thread

from flask import current_app, request
from flask.ctx import AppContext
from sqlalchemy.exc import SQLAlchemyError

from ...school.courses import class_ending
from ...school.storage.tables import now
from ..request import db

LOOK_EVERY = timedelta(minutes=5)
# How long an instructor's page waits, so that a class of the usual size is gone when it is shown.
PATIENCE_SECONDS = 3


@dataclass
class _Eraser:
    looked_at: datetime | None = None
    thread: Thread | None = None
    starting: Lock = field(default_factory=Lock)


def catch_up() -> None:
    """Have whatever is due erased. If that has only now begun, wait a moment for it."""
    if thread := _start():
        thread.join(PATIENCE_SECONDS)


def look_now_and_then() -> None:
    """Before a form is acted on, and at most every few minutes, start erasing whatever is due."""
    if request.method != "POST":
        return
    eraser = _eraser()
    if eraser.looked_at is None or abs(now() - eraser.looked_at) > LOOK_EVERY:
        eraser.looked_at = now()
        _start()


def _eraser() -> _Eraser:
    eraser: _Eraser = current_app.extensions.setdefault("eraser", _Eraser())
    return eraser


def _start() -> Thread | None:
    """Start erasing, unless nothing is due or it is under way. Returns the new thread."""
    eraser = _eraser()
    if not class_ending.next_due(db()):
        return None
    with eraser.starting:
        if eraser.thread and eraser.thread.is_alive():
            return None
        eraser.thread = Thread(target=_erase, args=[current_app.app_context()], daemon=True)
        eraser.thread.start()
        return eraser.thread


def _erase(context: AppContext) -> None:
    with context, current_app.extensions["sessions"]() as own_db:
        try:
            class_ending.erase_all_due(own_db)
        except SQLAlchemyError:
            current_app.logger.exception("Erasing a deleted class has stopped, and will be taken up again.")
