"""Running a form's view as one transaction, once however often the form is sent."""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import AbstractContextManager
from copy import deepcopy
from functools import partial, wraps

from flask import Response, flash, g, make_response, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from ...drills.words.errors import explain_error
from ...engine.errors import CodedError
from ...errors import Refusal
from ...school.storage import receipts
from ...school.storage.receipts import Receipt
from ...school.storage.transactions import transaction
from ..request.context import db, forget_visitor, sign_in_token, switch_to, visitor
from ..request.errors import status_of
from ..request.language import translator
from .base import show_at_field

View = Callable[..., ResponseReturnValue]
# A page's script sends this header, and is then answered at once with what a redirect would have led to.
DIRECT = "Answer-Directly"


class _AlreadySent(Exception):
    def __init__(self, receipt: Receipt) -> None:
        self.receipt = receipt


def use_case(page: View | None = None, *, own_work: bool = False) -> Callable[[View], View]:
    """Mark a view that changes something. All of it is committed, or none.

    A refusal shows `page` again. `own_work` says that it touches nothing but the visitor's own, so that other people's
    can run beside it.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def send(**arguments: object) -> ResponseReturnValue:
            try:
                response = _commit(partial(view, **arguments), own_work)
            except _AlreadySent as sent:
                return _replay(sent.receipt)
            then: Callable[[], ResponseReturnValue | None] | None = g.pop("once_committed", None)
            return (then and then()) or response

        return shown_again_on(page)(send) if page else send

    return decorate


def shown_again_on(page: View) -> Callable[[View], View]:
    """Mark a view that takes a form from this page. A refusal shows the page again, with all that was typed."""
    wanted = inspect.signature(page).parameters

    def decorate(view: View) -> View:
        @wraps(view)
        def submit(**arguments: object) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except (Refusal, CodedError) as refusal:
                g.refusal = explain_error(refusal, translator())
                show_at_field(refusal, g.refusal)
                response = make_response(page(**{name: arguments[name] for name in wanted if name in arguments}))
                if response.status_code == 200:
                    response.status_code = status_of(refusal)
                return response

        return submit

    return decorate


def once_committed(then: Callable[[], ResponseReturnValue | None]) -> None:
    """Leave slow work until this use case has let its lock go. If that gives a response, it is the one sent."""
    g.once_committed = then


def own_transaction() -> AbstractContextManager[None]:
    """A transaction for a page that stores something of its visitor's as it is shown."""
    return transaction(db(), _visitor_id, forget_visitor)


def redirect_to(endpoint: str, **values: object) -> Response:
    return make_response(redirect(url_for(endpoint, **values), 303))  # type: ignore[arg-type]


def _commit(view: Callable[[], ResponseReturnValue], own_work: bool) -> Response:
    key, cookie = _receipt_key(), deepcopy(dict(session))

    def once_locked() -> None:
        forget_visitor()
        if key and (receipt := receipts.find(db(), key)):
            raise _AlreadySent(receipt)

    try:
        with transaction(db(), _visitor_id if own_work else None, once_locked):
            response = make_response(view())
            if key and response.status_code == 303:
                # Not those that earlier forms left to be shown: they may name someone whom this one has erased.
                flashed = [one for one in session.get("_flashes", ()) if one not in cookie.get("_flashes", ())]
                notices = [notice for _category, notice in flashed]
                receipts.keep(db(), key, Receipt(response.location, notices, sign_in_token()))
            return response
    except BaseException:
        # The cookie must not speak of what was rolled back.
        if session != cookie:
            session.clear()
            session.update(cookie)
        forget_visitor()
        raise


def _receipt_key() -> str | None:
    """What two sendings share only if they are of one form, from one page and browser, filled in alike."""
    if not request.form.get("form_token"):
        return None
    fields = [(name, value) for name, value in request.form.items(multi=True) if name != "csrf_token"]
    key = hashlib.sha256(ascii([session.get("csrf_token"), request.full_path, fields]).encode())
    for upload in request.files.values():
        key.update(upload.stream.read())
        upload.stream.seek(0)
    return key.hexdigest()


def _replay(receipt: Receipt) -> ResponseReturnValue:
    # First, since it brings back a guest whom the first sending brought back.
    visitor()
    if receipt.sign_in and receipt.sign_in != sign_in_token():
        switch_to(receipt.sign_in)
    for notice in receipt.notices:
        flash(notice)
    return redirect(receipt.location, 303)


def _visitor_id() -> int:
    person = visitor()
    return person.id if person else 0
