"""Pages for what went wrong: each names the cause."""

from contextlib import suppress

from flask import Flask, current_app, render_template
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm.exc import ObjectDeletedError
from werkzeug.exceptions import HTTPException, default_exceptions

from ... import i18n
from ...drills.words.errors import explain_error
from ...engine import CodedError
from ...errors import Refusal
from ...i18n import N_
from ...school.accounts.throttle import Throttled
from ...school.database import sqlite_folder
from ...school.runs.sitting import ClockStopped
from ...school.storage.backups import with_newest_copy
from ...school.storage.storage_errors import explain_storage_error
from .context import db
from .language import _, translator
from .uploads import kind_sent

GONE = N_("This no longer exists, or it is not yours.")
_MESSAGES = {
    400: N_("The browser sent a request that could not be read."),
    403: N_("This page belongs to someone else."),
    404: N_("There is no page at this address. Check that the link was copied whole."),
    405: N_("This address cannot be opened that way. Start again from the home page."),
    500: N_("Something went wrong on our side. What you had already answered is saved."),
}
_NOT_SAVED = N_("This last step was not saved; everything before it was.")
_STALE_FORM = N_("This form is out of date, or cookies are turned off. Go back, reload the page and try again.")


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(413, _too_large)
    app.register_error_handler(SQLAlchemyError, _storage_error)
    # Deleted by someone else while this request was dealing or hashing.
    app.register_error_handler(ObjectDeletedError, lambda _error: error_page(_(GONE), 404))
    app.register_error_handler(Refusal, _refusal)
    app.register_error_handler(CodedError, _refusal)


def status_of(refusal: Refusal | CodedError) -> int:
    return 429 if isinstance(refusal, Throttled) else 409 if isinstance(refusal, ClockStopped) else 422


def error_page(message: str, status: int, heading: str = "") -> ResponseReturnValue:
    """Draw an error. Its header asks the database who is here, unless that may be what failed."""
    if status < 500:
        with suppress(SQLAlchemyError):
            return render_template("core/error.html", message=message, heading=heading), status
    unknown = {"visitor": lambda: None, "may_practise": lambda: True}
    return render_template("core/error.html", message=message, heading=heading, **unknown), status


def _http_error(error: HTTPException) -> ResponseReturnValue:
    """Explain a status. A view passes its own reason to `abort`, as a marked message."""
    status = error.code or 500
    if isinstance(error, CSRFError):
        message = _STALE_FORM
    elif status in (403, 404, 409) and error.description != default_exceptions[status].description:
        message = str(error.description)
    else:
        message = _MESSAGES.get(status, _MESSAGES[400])
    return error_page(_(message), status)


def _too_large(_error: HTTPException) -> ResponseReturnValue:
    return error_page(explain_error(kind_sent().refusal(), translator()), 413)


def _refusal(error: Refusal | CodedError) -> ResponseReturnValue:
    return error_page(explain_error(error, translator()), status_of(error))


def _storage_error(error: SQLAlchemyError) -> ResponseReturnValue:
    cause = explain_storage_error(error)
    if cause is None:
        raise error
    if folder := sqlite_folder(db().get_bind().engine):
        cause = with_newest_copy(cause, folder)
    current_app.logger.error("%s", explain_error(cause, i18n.translator("en")))
    return error_page(f"{explain_error(cause, translator())} {_(_NOT_SAVED)}", 503)
