"""Stopping a lesson whose account is no longer signed in, so that its steps never go to someone else unseen."""

from urllib.parse import urlencode

from flask import Response, request

from ..forms import Page
from .carried import account_signed_in, begun_by


def stop_if_signed_out() -> Response | None:
    """Say so, and offer the way back to this same page, answer and all."""
    if begun_by() in ("", account_signed_in()):
        return None
    query = [(name, value) for name, value in request.args.items(multi=True) if name != "account"]
    address = f"{request.script_root}{request.path}?{urlencode(query)}"
    return Page("learn/signed_out.html", address=address), 403
