"""The app factory."""

from datetime import timedelta

from flask import Flask
from sqlalchemy import Engine

from ..school.installation import secret
from . import context, errors, home, language, practice, rules, security, templating
from .settings import Settings, asset_folder


def create_app(settings: Settings, engine: Engine) -> Flask:
    app = Flask(__name__, template_folder=asset_folder("templates"), static_folder=asset_folder("static"))
    app.config.update(
        SETTINGS=settings,
        SECRET_KEY=secret(engine),
        SESSION_COOKIE_NAME="dealer_trainer",
        SESSION_COOKIE_SAMESITE="Lax",
        # The longest that browsers keep a cookie.
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,
        MAX_CONTENT_LENGTH=1_000_000,
    )
    context.install(app, engine)
    for part in (language, security, templating, errors):
        part.install(app)
    for area in (home, practice, rules):
        app.register_blueprint(area.blueprint)
    return app
