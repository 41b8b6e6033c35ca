"""Display choices that live in cookies: the language, and the four-colour deck."""

from datetime import timedelta
from urllib.parse import urlencode

from babel.support import NullTranslations
from flask import Flask, Response, g, request, url_for
from flask_babel import Babel, Domain

from ... import i18n
from ...i18n import LANGUAGES

CHOICES = {"lang": tuple(LANGUAGES), "deck": ("two", "four")}


class _SharedCatalogue(Domain):  # type: ignore[misc]
    """Gives pages the catalogue that explanations use, which is compiled in memory."""

    def get_translations(self) -> NullTranslations:
        return translator().catalogue


def install(app: Flask) -> None:
    Babel(app, locale_selector=language).domain_instance = _SharedCatalogue()
    app.after_request(_remember)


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
    """The address of this page with one choice changed."""
    rule = request.url_rule
    if not rule or "GET" not in (rule.methods or ()):
        return f"{url_for('home.index')}?{urlencode({name: value})}"
    kept = [(key, item) for key, item in request.args.items(multi=True) if key not in CHOICES]
    return "?" + urlencode([*kept, (name, value)])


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
