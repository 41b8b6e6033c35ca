"""Handing aiohttp's requests to the Flask app.

A thread gets a request only once all of it has come, and is free before the reply is sent, so a slow phone holds none.
The stock adapters either wait for a body in a thread, or store one of any size before the app can refuse it.
"""

import asyncio
import sys
from collections.abc import Iterable
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import unquote
from wsgiref.types import WSGIEnvironment

from aiohttp import web
from flask import Flask
from sqlalchemy.exc import SQLAlchemyError
from werkzeug import Response

from ..request import uploads

# A connection that is silent for this long is closed, whether between requests or part-way through one.
IDLE_SECONDS = 30
# A larger body waits in a temporary file.
MOST_BYTES_IN_MEMORY = 256_000


async def answer(app: Flask, request: web.BaseRequest) -> web.Response:
    """Receive a request, and have one of the loop's threads call the app with it."""
    environ = _environ(request)
    with SpooledTemporaryFile(MOST_BYTES_IN_MEMORY) as body:
        try:
            size = await _receive(app, request, environ, body)
        except (TimeoutError, ConnectionError):
            request.protocol.force_close()
            return web.Response(status=408)
        body.seek(0)
        environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(size)}
        return await asyncio.to_thread(_call, app, environ)


async def _receive(app: Flask, request: web.BaseRequest, environ: WSGIEnvironment, body: IO[bytes]) -> int:
    """Store a request's body, and return its size. Past the app's limit it stops, and the app refuses that size."""
    size = 0
    limit = None
    while not request.content.at_eof():
        async with asyncio.timeout(IDLE_SECONDS):
            piece = await request.content.readany()
        size += len(piece)
        # The limit can take a query to find, which no ordinary form is worth.
        if limit is None and size > uploads.MOST_FORM_BYTES:
            limit = await asyncio.to_thread(_most_bytes, app, environ)
        if limit is not None and size > limit:
            break
        body.write(piece)
    return size


def _most_bytes(app: Flask, environ: WSGIEnvironment) -> int:
    with app.request_context(environ.copy()):
        try:
            return uploads.most_bytes()
        except SQLAlchemyError:
            return 0


def _call(app: Flask, environ: WSGIEnvironment) -> web.Response:
    """Return the app's whole reply."""
    with Response.from_app(app, environ) as reply:
        # Else aiohttp would give its version and Python's.
        headers = [*reply.headers.to_wsgi_list(), ("Server", "aiohttp")]
        return web.Response(status=reply.status_code, headers=headers, body=_stored(reply.iter_encoded()))


def _stored(pieces: Iterable[bytes]) -> bytes | IO[bytes]:
    """Join a reply's pieces. A large one stays in its file, which aiohttp closes once it is sent."""
    file = SpooledTemporaryFile(MOST_BYTES_IN_MEMORY)  # noqa: SIM115
    size = sum(map(file.write, pieces))
    file.seek(0)
    if size > MOST_BYTES_IN_MEMORY:
        return file
    with file:
        return file.read()


def _environ(request: web.BaseRequest) -> WSGIEnvironment:
    """Describe a request as WSGI does, with no body yet."""
    host, port = request.get_extra_info("sockname", ("", 0))[:2]
    environ: WSGIEnvironment = {}
    for raw_name, raw_value in request.raw_headers:
        name = raw_name.decode("latin-1").upper()
        # X_Forwarded_For would pass for the proxy's X-Forwarded-For. The body's framing is already undone.
        if "_" in name or name in ("CONTENT-LENGTH", "TRANSFER-ENCODING"):
            continue
        key = "CONTENT_TYPE" if name == "CONTENT-TYPE" else f"HTTP_{name.replace('-', '_')}"
        value = raw_value.decode("latin-1")
        environ[key] = f"{environ[key]}, {value}" if key in environ else value
    return environ | {
        "REQUEST_METHOD": request.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(_as_sent(request.rel_url.raw_path), "latin-1"),
        "QUERY_STRING": _as_sent(request.rel_url.raw_query_string),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{request.version.major}.{request.version.minor}",
        "REMOTE_ADDR": request.remote,
        "wsgi.url_scheme": "http",
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
    }


def _as_sent(text: str) -> str:
    """Turn aiohttp's text into WSGI's, which has a character for each byte."""
    return text.encode(errors="surrogateescape").decode("latin-1")
