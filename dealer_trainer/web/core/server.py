"""Serving the app with waitress."""

import gc
import logging
import sys
from collections.abc import Callable

from flask import Flask
from waitress.server import MultiSocketServer, create_server
from waitress.wasyncore import dispatcher

from . import socket_loop
from .security import MOST_UPLOAD_BYTES

# A classroom's phones each hold several connections open.
CONNECTION_LIMIT = 2500
# The database, its logs and the files being sent.
OTHER_FILES = 100
THREADS = 8


def _connection_limit() -> int:
    """As many connections as the system allows, up to our limit, having asked it for more open files."""
    if sys.platform == "win32":
        # Its select() takes 512 sockets.
        return 500
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = CONNECTION_LIMIT + OTHER_FILES
    if soft != resource.RLIM_INFINITY and soft < wanted:
        soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        return soft - OTHER_FILES
    return CONNECTION_LIMIT


def serve(app: Flask, host: str, port: int, ready: Callable[[int], None]) -> None:
    """Run the app until interrupted. `ready` is called with the port once it is listening."""
    # A short queue is normal when a class answers together.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    sockets: dict[int, dispatcher] = {}
    server = create_server(
        app,
        map=sockets,  # type: ignore[arg-type]
        host=host,
        port=port,
        threads=THREADS,
        connection_limit=_connection_limit(),
        # Well above the app's own limit, so that the app is the one to explain a file that is too large.
        max_request_body_size=10 * MOST_UPLOAD_BYTES,
        clear_untrusted_proxy_headers=not app.config["SETTINGS"].behind_proxy,
    )
    # What is loaded by now lives for ever, and scanning it would stall every request for a moment.
    gc.freeze()
    ready(int(server.effective_listen[0][1] if isinstance(server, MultiSocketServer) else server.getsockname()[1]))
    try:
        socket_loop.run(sockets)
    except KeyboardInterrupt:
        server.task_dispatcher.shutdown()
