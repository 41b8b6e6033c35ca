"""Serving the app with waitress."""

import errno
import gc
import logging
import os
import selectors
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from flask import Flask
from waitress.server import BaseWSGIServer, create_server
from waitress.wasyncore import dispatcher

from ...school.sets.set_files import MOST_SET_FILE_BYTES
from . import socket_loop, spooling

# A classroom's phones each hold several connections open.
CONNECTION_LIMIT = 2500
# Windows has only select(), which fails past 512 sockets.
SELECT_LIMIT = 500
# The database, its logs and the files being sent.
OTHER_FILES = 100
IDLE_SECONDS = 30
THREADS = 8


class CannotListen(Exception):
    """Holds the cause, in words for the command line."""


def serve(app: Flask, host: str, port: int, ready: Callable[[int], None]) -> None:
    """Run the app until interrupted. `ready` is called with the port once it is listening."""
    # A short queue is normal when a class answers together.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listeners, limit = _listen(host, port), connection_limit()
    sockets: dict[int, dispatcher] = {}
    server = create_server(
        app,
        map=sockets,  # type: ignore[arg-type]
        sockets=listeners,
        threads=THREADS,
        connection_limit=limit,
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=IDLE_SECONDS // 6,
        # Well above the app's own limit, so that the app is the one to explain a file that is too large.
        max_request_body_size=2 * MOST_SET_FILE_BYTES,
        clear_untrusted_proxy_headers=not app.config["SETTINGS"].behind_proxy,
    )
    for listener in sockets.values():
        if isinstance(listener, BaseWSGIServer):
            listener.channel_class = spooling.channel_for(app)
    # What is loaded by now lives for ever, and scanning it would stall every request for a moment.
    gc.freeze()
    ready(listeners[0].getsockname()[1])
    try:
        socket_loop.run(sockets, limit)
    except KeyboardInterrupt:
        server.task_dispatcher.shutdown()


def connection_limit() -> int:
    """As many connections as the system allows, up to our limit, having asked it for more open files."""
    most = SELECT_LIMIT if issubclass(selectors.DefaultSelector, selectors.SelectSelector) else CONNECTION_LIMIT
    if sys.platform == "win32":
        return most
    import resource

    soft, hard = (
        most + OTHER_FILES if limit == resource.RLIM_INFINITY else limit
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if (wanted := min(most + OTHER_FILES, hard)) > soft:
        # macOS reports no hard limit, and may still refuse.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
            soft = wanted
    return min(most, max(soft - OTHER_FILES, soft // 3))


def _listen(host: str, port: int) -> list[socket.socket]:
    """Bind each of a host's addresses. Waitress would ask to reuse them, which on Windows shares a port in use."""
    try:
        found = socket.getaddrinfo(
            None if host == "*" else host.strip("[]"), port, 0, socket.SOCK_STREAM, 0, socket.AI_PASSIVE
        )
    except (OSError, ValueError) as error:
        raise CannotListen("it is not an address of this machine") from error
    listeners: list[socket.socket] = []
    try:
        for family, _type, _protocol, _name, address in dict.fromkeys(found):
            listeners.append(socket.create_server(address, family=family))
    except OSError as error:
        for listener in listeners:
            listener.close()
        in_use = error.errno == errno.EADDRINUSE
        cause = "it is in use; choose another with --port" if in_use else os.strerror(error.errno or errno.EINVAL)
        raise CannotListen(cause) from error
    return listeners
