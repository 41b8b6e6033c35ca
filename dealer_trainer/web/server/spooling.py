"""Keeping a body that the app will refuse off the disk. Waitress stores each one whole before the app sees it."""

from collections.abc import Callable
from functools import cache, partial

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from ..request import uploads


class _CappedBuffer(OverflowableBuffer):
    """Drops what comes after the limit is passed. The sender still gets to finish, and then to read why."""

    def __init__(self, overflow: int, most_bytes: Callable[[], int]) -> None:
        super().__init__(overflow)
        self.most_bytes = cache(most_bytes)

    def append(self, s: bytes) -> None:
        # The limit can take a query to find, which no ordinary form is worth.
        if len(self) <= uploads.MOST_FORM_BYTES or len(self) <= self.most_bytes():
            super().append(s)


def channel_for(app: Flask) -> type[HTTPChannel]:
    """A kind of connection that stores no more of a body than this app would read."""

    def most_bytes(request: HTTPRequestParser) -> int:
        environ = {
            "REQUEST_METHOD": request.command,
            "PATH_INFO": request.path,  # type: ignore[attr-defined]
            "HTTP_COOKIE": request.headers.get("COOKIE", ""),
            "HTTP_HOST": "localhost",
            "wsgi.url_scheme": "http",
        }
        with app.request_context(environ):
            try:
                return uploads.most_bytes()
            except SQLAlchemyError:
                return 0

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is not None:
                self.body_rcv.buf = _CappedBuffer(self.adj.inbuf_overflow, partial(most_bytes, self))

    class Channel(HTTPChannel):
        parser_class = Parser

    return Channel
