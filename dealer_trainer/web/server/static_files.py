"""The addresses of static files, and the stylesheets and the script that are joined from their components."""

from collections.abc import Callable
from functools import cache
from pathlib import PurePath
from zlib import crc32

from flask import Flask, Response, abort, request
from rcssmin import cssmin
from rjsmin import jsmin

from ..settings import asset_folder

STYLESHEET = "style.css"
KEPT_SECONDS = 365 * 24 * 3600
_SCRIPTS = (
    *("core/sending.js", "core/unsent.js", "core/forms.js", "core/live.js", "core/awake.js", "learn/terms.js"),
    *("table/drill.js", "table/order.js", "table/reading.js", "table/speech.js"),
    *("table/piles.js", "table/by-hand.js", "table/payout.js", "table/side-pots.js"),
    # A page is measured once its controls are in place.
    "table/fit.js",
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
    "table/seats.css",
    "table/question.css",
    "table/table-sizes.css",
    "table/by-hand.css",
    "box/scorecard.css",
    "practice/practice.css",
    "practice/today.css",
    "learn/learn.css",
    "exam/exam.css",
)
# Only those with an account need these.
_CLASS_STYLES = (
    *("teach/teach.css", "teach/projector.css", "teach/board.css", "teach/record.css", "teach/heat-map.css"),
    *("courses/days.css", "live/rounds.css", "table_tests/checklist.css", "teach/questions.css"),
)
_JOINED: dict[str, tuple[tuple[str, ...], Callable[[str], str]]] = {
    STYLESHEET: (_STYLES, cssmin),
    "classes.css": (_CLASS_STYLES, cssmin),
    "box.css": (("box/box.css", "box/motion.css"), cssmin),
    "desk.css": (("desk/desk.css", "desk/floor.css"), cssmin),
    "progress.css": (("practice/progress.css",), cssmin),
    "box.js": (("box/ways.js", "box/box.js"), jsmin),
    "script.js": (_SCRIPTS, jsmin),
    "core/page.js": (("core/page.js",), jsmin),
}
# Python would ask Windows' registry, where .js can be text/plain. A browser then refuses the script.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


def install(app: Flask) -> None:
    app.view_functions["static"] = _send
    app.jinja_env.globals["static_url"] = static_url


def stylesheet() -> str:
    return _files()[STYLESHEET].decode()


def static_url(filename: str) -> str:
    """Return a file's address, which changes when it does, so that browsers can keep it for good."""
    return f"{request.script_root}/static/{filename}?v={_stamp(filename)}"


def _send(filename: str) -> Response:
    if filename not in _files():
        abort(404)
    response = Response(_files()[filename], mimetype=_TYPES[PurePath(filename).suffix])
    response.cache_control.public = True
    response.cache_control.max_age = KEPT_SECONDS
    # Weak, so that it holds whether the file is sent compressed or not.
    response.set_etag(_stamp(filename), weak=True)
    response.make_conditional(request)
    return response


@cache
def _files() -> dict[str, bytes]:
    """Return every static file by its name, the joined ones too."""
    folder = asset_folder("static")
    paths = [path for path in folder.rglob("*") if path.suffix in _TYPES]
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    for name, (components, minify) in _JOINED.items():
        files[name] = minify("\n".join(files[component].decode() for component in components)).encode()
    return files


@cache
def _stamp(filename: str) -> str:
    return f"{crc32(_files()[filename]):x}"
