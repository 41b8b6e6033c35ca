"""What a lesson's address carries from step to step, and stopping it when its account has gone."""

import re
from urllib.parse import urlencode

from flask import request

from ..forms import Page
from ..request import visitor
from ..room.visitors_room import rulebook_key, rulebooks, usual_room


def carried() -> dict[str, str]:
    """The account taking the lesson; and if a question led here, its rulebook and the page to go back to."""
    book = request.values.get("rules", "")
    back = request.values.get("back", "")
    found = {}
    if account := begun_by() or account_signed_in():
        found["account"] = account
    if book in rulebooks() and book != rulebook_key(usual_room().rules):
        found["rules"] = book
    # Only a page of this site: anything else would make the link a way to send people elsewhere.
    if re.fullmatch(r"/\w[\w/?&=%+.,~-]{0,600}", back, re.ASCII):
        found["back"] = back
    return found


def begun_by() -> str:
    """The id of the account that the last page was drawn for, if any. It opens nothing, and is only compared."""
    return request.values.get("account", "")


def account_signed_in() -> str:
    person = visitor()
    return str(person.id) if person and person.role != "guest" else ""


def stop_if_signed_out() -> tuple[Page, int] | None:
    """Stop a lesson whose account is signed out, so that its steps never go to someone else, and offer the way back."""
    if begun_by() in ("", account_signed_in()):
        return None
    query = [(name, value) for name, value in request.args.items(multi=True) if name != "account"]
    address = f"{request.script_root}{request.path}?{urlencode(query)}"
    return Page("learn/signed_out.html", address=address), 403
