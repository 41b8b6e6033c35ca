"""Connections to a server of our own on loopback: ones that idle, and ones that stall as a phone out of range does."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException

HOST = "127.0.0.1"
IDLE, STALLED = 2000, 300
PAGE = "/static/icon.svg"
STALLS = {
    "before a request": b"",
    "in a header": b"GET / HTTP/1.1\r\nHost: local",
    "in a body": b"POST /sign-in HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n"
    b"Content-Type: application/x-www-form-urlencoded\r\n\r\nname=",
}


def connect(held, port, timeout=20):
    """A connection that stays open until the exit stack `held` closes."""
    return held.enter_context(closing(HTTPConnection(HOST, port, timeout=timeout)))


def is_served(connection):
    try:
        connection.request("GET", PAGE)
        reply = connection.getresponse()
        return reply.read().startswith(b"<svg") and reply.status == 200
    except (OSError, HTTPException):
        return False


def stall(held, port, where, count=STALLED):
    stalled = [held.enter_context(socket.create_connection((HOST, port), 20)) for _ in range(count)]
    for one in stalled:
        one.sendall(STALLS[where])
    return stalled


def dropped(connections, at_once=50):
    """Send a request on each connection, many at a time. Returns how many had no good reply."""
    with ThreadPoolExecutor(at_once) as pool:
        return list(pool.map(is_served, connections)).count(False)
