"""Closing the desk while it could answer an exam."""

from flask import abort

from ...school.runs.sitting import why_desk_is_closed
from ..request import db, visitor


def keep_hours() -> None:
    if reason := why_desk_is_closed(db(), visitor()):
        abort(403, reason)
