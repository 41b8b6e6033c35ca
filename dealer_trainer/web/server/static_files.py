"""The addresses of static files, and the stylesheets and the script that are joined from their components."""

import mimetypes
from collections.abc import Callable
from functools import cache
from pathlib import PurePath
from zlib import crc32

from flask import Flask, Response, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from rcssmin import cssmin
from rjsmin import jsmin

from ..settings import asset_folder

STYLESHEET = "style.css"
_SCRIPTS = (
    *("core/sending.js", "core/unsent.js", "core/forms.js", "core/live.js", "learn/terms.js"),
    *("table/drill.js", "table/order.js", "table/speech.js"),
    *("table/piles.js", "table/by-hand.js", "table/payout.js", "table/side-pots.js"),
    # A page is measured once its controls are in place, and before a playback hides them.
    *("table/fit.js", "table/playback.js"),
)
# In cascade order.
_STYLES = (
    "core/tokens.css",
    "core/elements.css",
    "core/page.css",
    "core/controls.css",
    "core/room.css",
    "table/cards.css",
    "table/chips.css",
    "table/felt.css",
    "table/question.css",
    "table/by-hand.css",
    "table/motion.css",
    "practice/practice.css",
    "learn/learn.css",
    "exam/exam.css",
    "desk/desk.css",
    "teach/teach.css",
)
# Only those with an account need these.
_CLASS_STYLES = (
    *("teach/projector.css", "teach/board.css", "teach/record.css"),
    *("courses/days.css", "live/rounds.css", "table_tests/checklist.css"),
)
_JOINED: dict[str, tuple[tuple[str, ...], Callable[[str], str]]] = {
    STYLESHEET: (_STYLES, cssmin),
    "classes.css": (_CLASS_STYLES, cssmin),
    "script.js": (_SCRIPTS, jsmin),
}
# Windows takes these from its registry, where .js can be text/plain. A browser then refuses the script.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# Addresses that an earlier release served.
_MOVED = {
    "page.js": "core/page.js",
    "forms.js": "core/forms.js",
    "showing/present.js": "teach/projector.js",
    "paper/paper.css": "teach/paper.css",
}


def install(app: Flask) -> None:
    for extension, mimetype in _TYPES.items():
        mimetypes.add_type(mimetype, extension)
    app.view_functions["static"] = _send
    app.jinja_env.globals["static_url"] = static_url


def stylesheet() -> str:
    return _joined(STYLESHEET)


@cache
def _joined(filename: str) -> str:
    components, minify = _JOINED[filename]
    return minify("\n".join((asset_folder("static") / name).read_text("utf-8") for name in components))


def static_url(filename: str) -> str:
    """A file's address, which changes when it does, so that browsers can keep it for good."""
    return f"{request.script_root}/static/{filename}?v={_stamp(filename)}"


def _send(filename: str) -> ResponseReturnValue:
    if filename in _MOVED:
        return redirect(url_for("static", filename=_MOVED[filename]), 301)
    if filename not in _JOINED:
        return current_app.send_static_file(filename)
    response = Response(_joined(filename), mimetype=_TYPES[PurePath(filename).suffix])
    response.cache_control.public, response.cache_control.max_age = True, current_app.get_send_file_max_age(filename)
    return response


@cache
def _stamp(filename: str) -> str:
    content = _joined(filename).encode() if filename in _JOINED else (asset_folder("static") / filename).read_bytes()
    return f"{crc32(content):x}"
