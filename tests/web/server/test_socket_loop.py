"""The server's own loop, under waitress, on loopback."""

import time
from contextlib import closing
from http.client import HTTPConnection
from threading import Thread

import pytest
from waitress.channel import HTTPChannel
from waitress.server import create_server

from dealer_trainer.web.server import socket_loop

PIECE = b"x" * 65_536


def pieces(environ, start_response):
    count = int(environ["PATH_INFO"][1:])
    start_response("200 OK", [("Content-Length", str(count * len(PIECE)))])
    return iter([PIECE] * count)


@pytest.fixture
def connect(monkeypatch):
    """Call it with waitress's settings to start a server; it returns a way to connect to that."""
    monkeypatch.setattr(socket_loop, "SWEEP_EVERY", 0.2)
    running, clients = [], []

    def start(**settings):
        server = create_server(pieces, map=(sockets := {}), host="127.0.0.1", port=0, **settings)
        (thread := Thread(target=socket_loop.run, args=[sockets, server.adj.connection_limit], daemon=True)).start()
        running.append((server, sockets, thread))

        def client():
            clients.append(HTTPConnection("127.0.0.1", server.getsockname()[1], timeout=10))
            return clients[-1]

        return client

    yield start
    for client in clients:
        client.close()
    for server, sockets, thread in running:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda sockets=sockets: [one.close() for one in [*sockets.values()]])
        thread.join(5)
        assert not thread.is_alive()


def fetch(client, count=1):
    client.request("GET", f"/{count}")
    return len(client.getresponse().read()) // len(PIECE)


def test_connections_come_and_go_and_kept_ones_go_on_working(connect):
    client = connect()
    kept = client()
    for _ in range(50):
        with closing(client()) as passing:
            assert (fetch(kept), fetch(passing, 2)) == (1, 2)


def test_a_reply_larger_than_every_buffer_reaches_a_slow_reader(connect):
    slow = connect(outbuf_high_watermark=200_000)()
    slow.request("GET", "/300")
    time.sleep(0.2)
    assert len(slow.getresponse().read()) == 300 * len(PIECE)


def test_idle_connections_are_not_asked_again_for_each_request(connect, monkeypatch):
    client = connect(connection_limit=200)
    assert [fetch(client()) for _ in range(100)] == [1] * 100
    monkeypatch.setattr(socket_loop, "SWEEP_EVERY", 1)
    asked, readable, busy = [], HTTPChannel.readable, client()
    monkeypatch.setattr(HTTPChannel, "readable", lambda channel: asked.append(1) or readable(channel))
    assert [fetch(busy) for _ in range(100)] == [1] * 100
    # Waitress's loop asks each of the hundred at least twice a request.
    assert len(asked) < 100 * 100 / 2


def test_an_idle_connection_is_closed_and_makes_room_for_one_that_waits(connect):
    # The listener and the trigger count as two.
    client = connect(connection_limit=3, channel_timeout=1, cleanup_interval=0)
    assert (fetch(idle := client()), fetch(client())) == (1, 1)
    assert idle.sock.recv(1) == b""
