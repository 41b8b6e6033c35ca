"""Closing the desk while it could answer an exam."""

from flask import abort

from ...school.assignments import desk_hours
from ..request.context import db, visitor


def keep_hours() -> None:
    if reason := desk_hours.why_closed(db(), visitor()):
        abort(403, reason)
