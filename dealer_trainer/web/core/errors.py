"""Pages for what went wrong: each names the cause."""

from flask import Flask, current_app, g, render_template
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.exceptions import HTTPException, default_exceptions

from ...drills.words.errors import explain_error
from ...engine.errors import CodedError
from ...errors import Refusal
from ...i18n import N_, translator
from ...school.accounts.throttle import Throttled
from ...school.storage.storage_errors import trouble
from .language import words

_MESSAGES = {
    400: N_("The browser sent a request that could not be read."),
    403: N_("This page belongs to someone else."),
    404: N_("There is no page at this address. Check that the link was copied whole."),
    405: N_("This address cannot be opened that way. Start again from the home page."),
    413: N_("What was sent is too large. The limit is 10 MB for a file, and 1 MB for text."),
    500: N_("Something went wrong on our side. What you had already answered is saved."),
}
_NOT_SAVED = N_("This last step was not saved; everything before it was.")
_STALE_FORM = N_("This form is out of date, or cookies are turned off. Go back, reload the page and try again.")


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(SQLAlchemyError, _storage_error)
    app.register_error_handler(Refusal, _refusal)
    app.register_error_handler(CodedError, _refusal)


def error_page(message: str, status: int) -> ResponseReturnValue:
    return render_template("core/error.html", message=message), status


def _http_error(error: HTTPException) -> ResponseReturnValue:
    """A view passes its own reason to `abort`, as a marked message."""
    status = error.code or 500
    g.broken = status >= 500
    if isinstance(error, CSRFError):
        message = _STALE_FORM
    elif status in (403, 404, 409) and error.description != default_exceptions[status].description:
        message = str(error.description)
    else:
        message = _MESSAGES.get(status, _MESSAGES[400])
    return error_page(words()(message), status)


def _refusal(error: Refusal | CodedError) -> ResponseReturnValue:
    return error_page(explain_error(error, words()), 429 if isinstance(error, Throttled) else 422)


def _storage_error(error: SQLAlchemyError) -> ResponseReturnValue:
    cause = trouble(error)
    if cause is None:
        raise error
    current_app.logger.error("%s", explain_error(cause, translator("en")))
    g.broken = True
    return error_page(f"{explain_error(cause, words())} {words()(_NOT_SAVED)}", 503)
