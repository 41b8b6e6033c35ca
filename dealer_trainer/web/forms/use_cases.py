"""Running a form's view as one transaction, once however often the form is sent."""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from copy import deepcopy
from dataclasses import dataclass
from functools import partial, wraps

from flask import Blueprint, flash, make_response, request, session
from flask.typing import ResponseReturnValue

from ...school.storage import receipts
from ...school.storage.transactions import transaction
from ..request import context, db, visitor
from .pages import View, see_other, shown_again_on

# A page's script sends this header, and is then answered at once with what a redirect would have led to.
DIRECT = "Answer-Directly"


@dataclass(frozen=True)
class OnceCommitted:
    """A use case's response, with slow work to do once its lock is let go. The work may give a better response."""

    response: ResponseReturnValue
    work: Callable[[], ResponseReturnValue | None]


Outcome = ResponseReturnValue | OnceCommitted


class _AlreadySent(Exception):
    def __init__(self, receipt: receipts.Receipt) -> None:
        self.receipt = receipt


class FormBlueprint(Blueprint):
    """A blueprint that takes forms."""

    def use_case(
        self, rule: str, page: View | None = None, form: type | tuple[()] = (), *, own_work: bool = False
    ) -> Callable[[Callable[..., Outcome]], View]:
        """Route a POST to a view that changes something. All of it is committed, or none.

        A refusal shows `page` again, with what was typed in its `form`. `own_work` says that the view touches nothing
        but the visitor's own, so that other people's can run beside it.
        """

        def register(view: Callable[..., Outcome]) -> View:
            @wraps(view)
            def send(**arguments: object) -> ResponseReturnValue:
                try:
                    outcome = _commit(partial(view, **arguments), own_work)
                except _AlreadySent as sent:
                    return _replay(sent.receipt)
                if isinstance(outcome, OnceCommitted):
                    return outcome.work() or outcome.response
                return outcome

            return self.post(rule)(shown_again_on(page, form)(send) if page else send)

        return register


def own_transaction() -> AbstractContextManager[None]:
    """A transaction for one of the few pages that store something of their visitor's as they are shown."""
    return transaction(db(), _visitor_id, context.forget_visitor)


def _commit(view: Callable[[], Outcome], own_work: bool) -> Outcome:
    key = _receipt_key()
    cookie = deepcopy(dict(session))

    def once_locked() -> None:
        context.forget_visitor()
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
                receipts.keep(db(), key, receipts.Receipt(response.location, notices, context.sign_in_token()))
            return outcome
    except BaseException:
        # The cookie must not speak of what was rolled back.
        if session != cookie:
            session.clear()
            session.update(cookie)
        context.forget_visitor()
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


def _replay(receipt: receipts.Receipt) -> ResponseReturnValue:
    # First, since it brings back a guest whom the first sending brought back.
    visitor()
    if receipt.sign_in and receipt.sign_in != context.sign_in_token():
        context.switch_to(receipt.sign_in)
    for notice in receipt.notices:
        flash(notice)
    return see_other(receipt.location)


def _visitor_id() -> int:
    person = visitor()
    return person.id if person else 0
