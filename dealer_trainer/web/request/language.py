"""Display choices that live in cookies: the language, the four-colour deck, and the box's pace."""

from collections.abc import Collection
from datetime import timedelta
from typing import cast
from urllib.parse import quote, urlencode

from babel import negotiate_locale
from flask import Flask, Response, current_app, g, request
from werkzeug.local import LocalProxy

from ... import i18n
from ...i18n import LANGUAGES
from .paces import PACES

# The longest that browsers keep a cookie.
COOKIE_LIFE = timedelta(days=400)
CHOICES: dict[str, Collection[str]] = {"lang": LANGUAGES, "deck": ("two", "four"), "pace": PACES}


def install(app: Flask) -> None:
    app.jinja_env.filters.update(language_name=i18n.language_name, language_tag=i18n.language_tag)
    app.after_request(_remember)


def chosen(name: str) -> str | None:
    """The choice that the address makes, or else the cookie."""
    for value in (request.args.get(name), request.cookies.get(name)):
        if value in CHOICES[name]:
            return value
    return None


def language() -> str:
    """The page's language. It is kept for the request, which asks once for every message."""
    return str(g.get("language") or g.setdefault("language", chosen("lang") or _browsers_language()))


def _browsers_language() -> str:
    """The first of the browser's languages that is offered, whatever its country: "fr-CA, en" wants French."""
    wanted = [tag.lower().replace("-", "_") for tag, quality in request.accept_languages if quality]
    offered = {code.lower(): code for code in LANGUAGES}
    return offered[negotiate_locale(wanted, offered, aliases={}) or "en"]


def translator() -> i18n.Translator:
    return i18n.translator(language())


# The page's translator, for marking and translating at once as templates do. Pass `translator()` on, not this.
_ = cast(i18n.Translator, LocalProxy(translator))


def switch_url(name: str, value: str) -> str:
    """The address of this page with one choice changed. For a form's reply, that of the nearest page above it."""
    kept = [(key, item) for key, item in request.args.items(multi=True) if key not in CHOICES]
    query = urlencode([*kept, (name, value)])
    if request.url_rule and "GET" in (request.url_rule.methods or ()):
        return f"?{query}"
    path, routes = request.path if request.url_rule else "", current_app.url_map.bind("")
    while path and not routes.test(path, "GET"):
        path = path.rpartition("/")[0]
    return f"{request.script_root}{quote(path) or '/'}?{query}"


def keep(response: Response, name: str, value: str) -> Response:
    """Have a reply set one of the choices."""
    response.set_cookie(name, value, COOKIE_LIFE, samesite="Lax", httponly=True, secure=request.is_secure)
    return response


def _remember(response: Response) -> Response:
    for name, values in CHOICES.items():
        if (value := request.args.get(name, "")) in values:
            keep(response, name, value)
    return response
