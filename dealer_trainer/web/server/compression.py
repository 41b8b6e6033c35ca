"""Compressing replies: each static file once, and each page as it is sent."""

from flask import Flask, Response, request
from flask_compress import Compress


class _StaticFileCache:
    """Flask-Compress's cache. It keeps no page, since each is one person's."""

    def __init__(self) -> None:
        self.compressed: dict[str, bytes] = {}

    def get(self, key: str) -> bytes | None:
        return self.compressed.get(key) if request.endpoint == "static" else None

    def set(self, key: str, value: bytes) -> None:
        if request.endpoint == "static":
            self.compressed[key] = value


def install(app: Flask) -> None:
    app.config.update(
        # The only one that browsers ask for over plain HTTP.
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_CACHE_BACKEND=_StaticFileCache,
        COMPRESS_CACHE_KEY=lambda request: request.path,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
        COMPRESS_REGISTER=False,
        COMPRESS_STREAMS=False,
    )
    compress = Compress(app)

    @app.after_request
    def compress_if_safe(response: Response) -> Response:
        return response if _could_leak_by_size() else compress.after_request(response)


def _could_leak_by_size() -> bool:
    """Return whether another site asked for a person's page.

    It could put guesses in the address, and tell from the compressed size which matches a secret on the page (BREACH).
    """
    from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return from_elsewhere and "Cookie" in request.headers and request.endpoint != "static"
