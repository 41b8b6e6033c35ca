"""Serving the app with waitress."""

import logging
from collections.abc import Callable

from flask import Flask
from waitress.server import MultiSocketServer, create_server

# A classroom's phones each hold several connections open.
CONNECTION_LIMIT = 1000


def serve(app: Flask, host: str, port: int, ready: Callable[[int], None]) -> None:
    """Calls `ready` with the port once it is listening, and runs until interrupted."""
    # A short queue is normal when a class answers together.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(app, host=host, port=port, connection_limit=CONNECTION_LIMIT, asyncore_use_poll=True)
    ready(int(server.effective_listen[0][1] if isinstance(server, MultiSocketServer) else server.getsockname()[1]))
    server.run()
