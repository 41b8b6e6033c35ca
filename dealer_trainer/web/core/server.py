"""Serving the app with waitress."""

import gc
import logging
from collections.abc import Callable

from flask import Flask
from waitress.server import MultiSocketServer, create_server

from .security import MOST_UPLOAD_BYTES

# A classroom's phones each hold several connections open.
CONNECTION_LIMIT = 1000
THREADS = 8


def serve(app: Flask, host: str, port: int, ready: Callable[[int], None]) -> None:
    """Run the app until interrupted. `ready` is called with the port once it is listening."""
    # A short queue is normal when a class answers together.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        host=host,
        port=port,
        threads=THREADS,
        connection_limit=CONNECTION_LIMIT,
        asyncore_use_poll=True,
        # Well above the app's own limit, so that the app is the one to explain a file that is too large.
        max_request_body_size=10 * MOST_UPLOAD_BYTES,
        clear_untrusted_proxy_headers=not app.config["SETTINGS"].behind_proxy,
    )
    # What is loaded by now lives for ever, and scanning it would stall every request for a moment.
    gc.freeze()
    ready(int(server.effective_listen[0][1] if isinstance(server, MultiSocketServer) else server.getsockname()[1]))
    server.run()
