"""The server's side of `static/core/unsent.js`: choices that may arrive late, from pages that may be signed out."""

from datetime import datetime

from flask import Flask, abort, make_response, request
from sqlalchemy import Row

from ...school.accounts import sign_ins
from ...school.storage import choice_times
from ...school.storage.tables import Person, now
from .context import db, sign_in_token

# A page's script names in this header the person whom the page was drawn for.
DRAWN_FOR = "Drawn-For"
# Their pages stay on screen when their person is signed out, and say so.
_STAYING = ("exam", "table_tests", "phones", "live")


def install(app: Flask) -> None:
    """It must come before the CSRF check, which a browser that has lost its cookie would fail."""
    app.before_request(_refuse_anyone_else)
    app.jinja_env.globals.update(person_mark=person_mark, server_time=lambda: choice_times.in_milliseconds(now()))


def person_mark(person: "Person | Row[int, datetime]") -> str:
    """What tells a person's unsent choices from others'. An id alone comes again in a new or restored school."""
    return f"{person.id}-{choice_times.in_milliseconds(person.created_at)}"


def is_newest_choice(subject: str) -> bool:
    """Whether the form's choice was made after any other on its subject. One that gives no time was made now."""
    return choice_times.note_if_newest(db(), subject, request.form.get("chosen_at", type=int))


def was_sent_before(subject: str) -> bool:
    """Whether the form's choice has been stored already, and only its reply was lost."""
    chosen = request.form.get("chosen_at", type=int)
    return chosen is not None and choice_times.has_arrived(db(), subject, chosen)


def _refuse_anyone_else() -> None:
    # A phone's poll is kept to one query. When it fails, the phone asks for its page.
    if DRAWN_FOR not in request.headers or request.blueprint not in _STAYING or request.endpoint == "phones.version":
        return
    person = sign_ins.identity_for(db(), sign_in_token() or "")
    if person is None or person_mark(person) != request.headers[DRAWN_FOR]:
        abort(make_response("", 401))
