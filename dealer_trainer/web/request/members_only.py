"""Keeping outsiders from practising at a school that is for members only."""

from flask import Flask, g, render_template, request
from flask.typing import ResponseReturnValue

from ...school.accounts import admission
from .context import db, visitor
from .returning import this_page

# By the first part of the address. Whatever is not listed is closed.
_WAYS_IN = {"join", "sign-in", "sign-out", "invitation"}
_HANDED_OUT = {"records", "q", "s"}
_ASK_FOR_AN_ACCOUNT = {"teach", "class", "exams", "attempts", "account", "carry-over"}
_PLUMBING = {"static", "health"}
_OPEN = _WAYS_IN | _HANDED_OUT | _ASK_FOR_AN_ACCOUNT | _PLUMBING
# What it takes to finish a round that is already someone's, such as one begun by a set's link.
_OWN_ROUNDS = {
    *("practice.question", "practice.answer", "practice.summary"),
    *("box.page", "box.move", "hands.replay", "hands.file", "reference.glossary"),
}


def install(app: Flask) -> None:
    app.before_request(_stop_outsiders)
    app.jinja_env.globals["may_practise"] = may_practise


def may_practise() -> bool:
    """Whether the visitor may practise. It is kept for the request."""
    if "may_practise" not in g:
        g.may_practise = admission.may_practise(db(), visitor())
    return bool(g.may_practise)


def _stop_outsiders() -> ResponseReturnValue | None:
    if request.url_rule is None or request.path.split("/")[1] in _OPEN or request.endpoint in _OWN_ROUNDS:
        return None
    if may_practise():
        return None
    is_home = request.endpoint == "home.index"
    page = render_template("account/members_only.html", way_back=None if is_home else this_page())
    return page, 200 if is_home else 403
