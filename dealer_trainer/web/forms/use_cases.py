"""Running a form's view as one transaction, once however often the form is sent."""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import AbstractContextManager
from copy import deepcopy
from dataclasses import dataclass
from functools import partial, wraps

from flask import Response, flash, make_response, redirect, request, session, url_for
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

# A page's script sends this header, and is then answered at once with what a redirect would have led to.
DIRECT = "Answer-Directly"


@dataclass(frozen=True)
class Refused:
    """What a page is given when it is shown again: the refusal, and the class of the form that was sent, if any."""

    cause: Refusal | CodedError
    form: type | tuple[()] = ()

    @property
    def message(self) -> str:
        return explain_error(self.cause, translator())

    @property
    def field(self) -> str:
        return (isinstance(self.cause, Refusal) and self.cause.field) or ""


@dataclass(frozen=True)
class OnceCommitted:
    """A use case's response, with slow work to do once its lock is let go. The work may give a better response."""

    response: ResponseReturnValue
    work: Callable[[], ResponseReturnValue | None]


View = Callable[..., ResponseReturnValue]
Outcome = ResponseReturnValue | OnceCommitted


class _AlreadySent(Exception):
    def __init__(self, receipt: Receipt) -> None:
        self.receipt = receipt


def use_case(
    page: View | None = None, form: type | tuple[()] = (), *, own_work: bool = False
) -> Callable[[Callable[..., Outcome]], View]:
    """Mark a view that changes something. All of it is committed, or none.

    A refusal shows `page` again, with what was typed in its `form`. `own_work` says that the view touches nothing but
    the visitor's own, so that other people's can run beside it.
    """

    def decorate(view: Callable[..., Outcome]) -> View:
        @wraps(view)
        def send(**arguments: object) -> ResponseReturnValue:
            try:
                outcome = _commit(partial(view, **arguments), own_work)
            except _AlreadySent as sent:
                return _replay(sent.receipt)
            if isinstance(outcome, OnceCommitted):
                return outcome.work() or outcome.response
            return outcome

        return shown_again_on(page, form)(send) if page else send

    return decorate


def shown_again_on(page: View, form: type | tuple[()] = ()) -> Callable[[View], View]:
    """Mark a view that takes a form from this page. On a refusal, the page is called with `refused`."""
    wanted = inspect.signature(page).parameters

    def decorate(view: View) -> View:
        @wraps(view)
        def submit(**arguments: object) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except (Refusal, CodedError) as refusal:
                from_address = {name: arguments[name] for name in wanted if name in arguments}
                response = make_response(page(**from_address, refused=Refused(refusal, form)))
                if response.status_code == 200:
                    response.status_code = status_of(refusal)
                return response

        return submit

    return decorate


def own_transaction() -> AbstractContextManager[None]:
    """A transaction for one of the few pages that store something of their visitor's as they are shown."""
    return transaction(db(), _visitor_id, forget_visitor)


def redirect_to(endpoint: str, **values: object) -> Response:
    return make_response(redirect(url_for(endpoint, **values), 303))  # type: ignore[arg-type]


def _commit(view: Callable[[], Outcome], own_work: bool) -> Outcome:
    key = _receipt_key()
    cookie = deepcopy(dict(session))

    def once_locked() -> None:
        forget_visitor()
        if key and (receipt := receipts.find(db(), key)):
            raise _AlreadySent(receipt)

    try:
        with transaction(db(), _visitor_id if own_work else None, once_locked):
            outcome = view()
            response = make_response(outcome.response if isinstance(outcome, OnceCommitted) else outcome)
            if key and response.status_code == 303:
                # Not those that earlier forms left to be shown: they may name someone whom this one has erased.
                flashed = [one for one in session.get("_flashes", ()) if one not in cookie.get("_flashes", ())]
                notices = [notice for _category, notice in flashed]
                receipts.keep(db(), key, Receipt(response.location, notices, sign_in_token()))
            return outcome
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
