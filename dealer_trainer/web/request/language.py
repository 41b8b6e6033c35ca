"""Display choices that live in cookies: the language, and the four-colour deck."""

from datetime import timedelta
from functools import lru_cache
from urllib.parse import quote, urlencode

from flask import Flask, Response, current_app, g, request
from markupsafe import Markup

from ... import i18n
from ...i18n import LANGUAGES

CHOICES = {"lang": tuple(LANGUAGES), "deck": ("two", "four")}


def install(app: Flask) -> None:
    app.jinja_env.globals.update(_=_markup, ngettext=_plural_markup)
    app.after_request(_remember)


def _markup(message: str, /, **values: object) -> Markup:
    """Translate a message for a template. The message is trusted, and its values are escaped."""
    return _translated(language(), message) % values if values else _fixed(language(), message)


def _plural_markup(singular: str, plural: str, num: int, /, **values: object) -> Markup:
    return Markup(translator().catalogue.ngettext(singular, plural, num)) % {"num": num, **values}


def _translated(language: str, message: str) -> Markup:
    return Markup(i18n.translator(language).catalogue.gettext(message))


@lru_cache(maxsize=4096)
def _fixed(language: str, message: str) -> Markup:
    return _translated(language, message) % {}


def chosen(name: str) -> str | None:
    return next(
        (value for value in (request.args.get(name), request.cookies.get(name)) if value in CHOICES[name]), None
    )


def language() -> str:
    """The page's language. It is kept for the request, which asks once for every message."""
    return str(g.get("language") or g.setdefault("language", chosen("lang") or _browsers_language()))


def _browsers_language() -> str:
    # By primary tag in the browser's own order: "fr-CA, en" wants French.
    wanted = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    return next((tag for tag in wanted if tag in LANGUAGES), "en")


def translator() -> i18n.Translator:
    return i18n.translator(language())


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


def _remember(response: Response) -> Response:
    for name, values in CHOICES.items():
        if request.args.get(name) in values:
            response.set_cookie(
                name,
                request.args[name],
                max_age=timedelta(days=400),
                samesite="Lax",
                httponly=True,
                secure=request.is_secure,
            )
    return response
