"""The addresses of static files, and the one stylesheet that is joined from its components."""

import mimetypes
from functools import cache
from zlib import crc32

from flask import Flask, Response, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ..settings import asset_folder

STYLESHEET = "style.css"
# In cascade order.
_COMPONENTS = (
    "core/tokens.css",
    "core/elements.css",
    "core/page.css",
    "core/controls.css",
    "table/cards.css",
    "table/felt.css",
    "table/question.css",
    "practice/practice.css",
    "learn/learn.css",
    "exam/exam.css",
    "desk/desk.css",
    "teach/teach.css",
    "teach/projector.css",
)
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


@cache
def stylesheet() -> str:
    return "\n".join((asset_folder("static") / name).read_text("utf-8") for name in _COMPONENTS)


def static_url(filename: str) -> str:
    """A file's address, which changes when it does, so that browsers can keep it for good."""
    return f"{request.script_root}/static/{filename}?v={_stamp(filename)}"


def _send(filename: str) -> ResponseReturnValue:
    if filename in _MOVED:
        return redirect(url_for("static", filename=_MOVED[filename]), 301)
    if filename != STYLESHEET:
        return current_app.send_static_file(filename)
    response = Response(stylesheet(), mimetype="text/css")
    response.cache_control.public, response.cache_control.max_age = True, current_app.get_send_file_max_age(filename)
    return response


@cache
def _stamp(filename: str) -> str:
    content = stylesheet().encode() if filename == STYLESHEET else (asset_folder("static") / filename).read_bytes()
    return f"{crc32(content):x}"
