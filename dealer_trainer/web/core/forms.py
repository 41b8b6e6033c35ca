"""Reading what was entered in a form. Each reader raises a `Refusal` that names the field."""

import inspect
import re
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import wraps
from typing import Any
from zoneinfo import ZoneInfo

from flask import g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from ...drills.words.errors import explain_error
from ...engine.errors import CodedError
from ...errors import Refusal
from ...i18n import N_
from ...school.accounts.throttle import Throttled
from .context import db
from .language import words

Entered = dict[str, list[str]]
View = Callable[..., ResponseReturnValue]


def form_on(page: Callable[..., str]) -> Callable[[View], View]:
    """Marks a view that takes a form from this page. A refusal shows the page again, with all that was typed."""
    wanted = inspect.signature(page).parameters

    def decorate(view: View) -> View:
        @wraps(view)
        def submit(**arguments: Any) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except (Refusal, CodedError) as refusal:
                db().rollback()
                g.refusal = explain_error(refusal, words())
                status = 429 if isinstance(refusal, Throttled) else 422
                return page(**{name: value for name, value in arguments.items() if name in wanted}), status

        return submit

    return decorate


def redirect_to(endpoint: str, **values: Any) -> ResponseReturnValue:
    return redirect(url_for(endpoint, **values), 303)


def typed(name: str, default: object = None) -> str:
    """For templates: what to put in a field."""
    if name in _sent():
        return _sent()[name]
    return "" if default is None else str(default)


def ticked(name: str, default: Iterable[object] = ()) -> list[str]:
    if name in _sent():
        return _sent().getlist(name)
    return [str(value) for value in default]


def _sent() -> MultiDict[str, str]:
    """A page whose form is a GET sets `g.echo`."""
    return request.args if "echo" in g else request.form


def field(name: str) -> str:
    return request.values.get(name, "")


def read_choice(name: str, known: Collection[object], label: str) -> str:
    if (value := field(name).strip()) not in map(str, known):
        raise Refusal(N_("%(field)s: “%(value)s” is not one of the choices."), field=label, value=value)
    return value


def read_number(name: str, label: str, least: int, most: int) -> int:
    value = field(name).strip()
    if not (value.isascii() and value.isdigit() and len(value) < 10 and least <= int(value) <= most):
        raise Refusal(
            N_("%(field)s: “%(value)s” is not a whole number from %(least)s to %(most)s."),
            field=label,
            value=value,
            least=least,
            most=most,
        )
    return int(value)


def read_optional_number(name: str, label: str, least: int, most: int) -> int | None:
    return read_number(name, label, least, most) if field(name).strip() else None


def read_seconds(name: str, label: str, default: float) -> float:
    value = field(name).strip().replace(",", ".")
    if value and not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?", value):
        raise Refusal(N_("%(field)s: “%(value)s” is not a number of seconds under 1,000."), field=label, value=value)
    return float(value) if value else default


def read_moment(name: str, label: str, zone: str) -> datetime | None:
    if not (value := field(name).strip()):
        return None
    try:
        moment = datetime.fromisoformat(value)
    except ValueError:
        moment = None
    if moment is None or not 2000 <= moment.year < 3000:
        raise Refusal(
            N_("%(field)s: “%(value)s” is not a date and time such as 2030-03-25 14:30."), field=label, value=value
        )
    # In UTC at once: arithmetic in a local zone skips or repeats an hour when the clocks change.
    return moment.replace(tzinfo=moment.tzinfo or ZoneInfo(zone)).astimezone(ZoneInfo("UTC"))


def read_upload(name: str = "file") -> bytes:
    upload = request.files.get(name)
    if upload is None or not upload.filename:
        raise Refusal(N_("Choose a file first."))
    return upload.stream.read()
