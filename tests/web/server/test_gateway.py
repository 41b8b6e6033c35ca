"""Requests and replies on their way between aiohttp and the app, on loopback."""

import asyncio
from contextlib import ExitStack
from functools import partial

import pytest
from aiohttp.test_utils import RawTestServer
from flask import Flask, request, request_started

from dealer_trainer.web.request import uploads
from dealer_trainer.web.server import gateway
from tests.web.actors import COOKIE, Teacher
from tests.web.server.crowds import HOST, connect


def send(app, *arguments, **options):
    """Make one request through the gateway. Returns the reply, with its `data`."""

    def fetch(port):
        with ExitStack() as held:
            connection = connect(held, port)
            connection.request(*arguments, **options)
            reply = connection.getresponse()
            reply.data = reply.read()
            return reply

    async def serve():
        async with RawTestServer(partial(gateway.answer, app), host=HOST) as server:
            return await asyncio.to_thread(fetch, server.port)

    return asyncio.run(serve())


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_body_is_stored_only_for_an_instructor_and_others_are_told_the_limit(app, chunked):
    cookie = Teacher(app).client.get_cookie(COOKIE).value
    stored = []

    def measure(_app):
        body = request.environ["wsgi.input"]
        stored.append(len(body.read()))
        body.seek(0)

    def upload(address, cookie):
        headers = {"Cookie": f"{COOKIE}={cookie}", "Content-Type": "multipart/form-data; boundary=x"}
        body = [b" " * 100_000] * 30
        with request_started.connected_to(measure, app):
            return send(app, "POST", address, body if chunked else b"".join(body), headers)

    upload("/teach/sets/upload", cookie)
    assert stored == [3_000_000]
    for address, sender, limit in (("/teach/sets/upload", "forged", b"1 MB"), ("/room/file", cookie, b"64 KB")):
        reply = upload(address, sender)
        assert reply.status == 413 and limit in reply.data
        assert stored[-1] < 1.01 * uploads.MOST_FORM_BYTES


def test_the_app_gets_what_was_sent():
    app = Flask(__name__)

    @app.post("/<path:path>")
    def echo(path):
        return [path, request.args["q"], request.form["name"], request.remote_addr, request.headers["X-Forwarded-For"]]

    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "X_Forwarded_For": "forged",
        "X-Forwarded-For": "192.0.2.7",
    }
    reply = send(app, "POST", "/Zo%C3%A9%20%2541+?q=%E2%99%A0%26", [b"name=", b"Lo%C3%AFc"], headers)
    assert app.json.loads(reply.data) == ["Zoé %41+", "♠&", "Loïc", HOST, "192.0.2.7"]


@pytest.mark.parametrize("pieces", [1, 1000])
def test_a_streamed_reply_arrives_whole_with_each_of_its_cookies(pieces):
    app = Flask(__name__)
    app.get("/")(lambda: ((b"x" * 1000 for _ in range(pieces)), [("Set-Cookie", "a=1"), ("Set-Cookie", "b=2")]))
    reply = send(app, "GET", "/")
    assert reply.data == b"x" * 1000 * pieces
    assert reply.headers.get_all("Set-Cookie") == ["a=1", "b=2"]
