"""What guards every request and response."""

from urllib.parse import urlsplit

from flask import Flask, Request, Response, abort, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf import CSRFProtect
from itsdangerous import BadSignature
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import IntegerConverter

from ..request import context, uploads


class _Id(IntegerConverter):
    """A number in an address, no longer than a database's integer."""

    regex = r"[0-9]{1,9}"


class _AgelessCookie(SecureCookieSessionInterface):
    """A cookie that is good whenever it was signed.

    Flask refuses one from the future, which every new one is once the clock is set back. A sign-in ends with its row.
    """

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        serializer = self.get_signing_serializer(app)
        cookie = request.cookies.get(self.get_cookie_name(app))
        try:
            return self.session_class(serializer.loads(cookie) if serializer and cookie else None)
        except BadSignature:
            return self.session_class()


def install(app: Flask) -> None:
    app.session_interface = _AgelessCookie()
    app.url_map.converters["int"] = _Id
    if app.config["SETTINGS"].behind_proxy:
        app.config["SESSION_COOKIE_SECURE"] = True
        app.wsgi_app = ProxyFix(app.wsgi_app, x_host=1)  # type: ignore[method-assign]
    uploads.install(app)
    app.before_request(_refuse_nul)
    CSRFProtect(app)
    app.after_request(_add_headers)


def _refuse_nul() -> None:
    """Refuse a NUL character: no database takes it in text, and no keyboard types it."""
    if "\0" in request.path or any("\0" in value for _name, value in request.values.items(multi=True)):
        abort(400)


def _add_headers(response: Response) -> Response:
    is_static = request.endpoint == "static"
    policy = "default-src 'none'" if is_static else _content_policy(context.settings().htmx_url)
    response.headers.setdefault("Content-Security-Policy", policy)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if context.settings().behind_proxy:
        response.headers["Strict-Transport-Security"] = "max-age=15552000"
    if not is_static:
        # Back must ask again, or it would show an answered question as open.
        response.headers["Cache-Control"] = "no-store"
    return response


def _content_policy(htmx_url: str) -> str:
    htmx = urlsplit(htmx_url)
    # The one file, not its host: a CDN serves everybody's scripts.
    scripts = f"'self' {htmx.scheme}://{htmx.netloc}{htmx.path}" if htmx.netloc else "'self'"
    return (
        f"default-src 'self'; script-src {scripts}; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    )
