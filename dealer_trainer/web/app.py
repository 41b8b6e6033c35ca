"""The app factory."""

import sys
from importlib import import_module
from pathlib import Path

from flask import Flask
from sqlalchemy import Engine
from sqlalchemy.orm import Session
from werkzeug.utils import find_modules

from ..school import serving
from ..school.accounts import admission
from ..school.accounts.instructors import first_invitation
from ..school.database import open_database, secret, sqlite_folder
from ..school.storage.transactions import transaction
from . import templating
from .request import context, errors, language, members_only, unsent
from .server import compression, logs, security, static_files
from .settings import Settings, asset_folder

# The parts of the site. Any module in one of these packages may have a `blueprint`.
_PARTS = ("account", "box", "courses", "desk", "exam", "learn", "live", "practice", "server", "table_tests", "teach")


def create_app(settings: Settings, engine: Engine) -> Flask:
    """Make the app for a WSGI server, on a database from `school.database.open_database`.

    As the `serve` command does, it holds the data folder, keeps its copies made and prints the first instructor's link.
    """
    serving.take_charge(engine)
    if path := first_instructors_path(engine):
        print(f"To become Dealer Trainer's first instructor, open {path} at its address", file=sys.stderr, flush=True)
    app = build_app(settings, engine)
    if not sqlite_folder(engine):
        # Workers that are forked from here must not share a connection. The pool stays, for any that is in use.
        engine.pool.dispose()
    return app


def build_worker_app(settings: Settings, url: str, log_requests: bool) -> Flask:
    """Make the app for one more process of a server on PostgreSQL, which uses no data folder."""
    logs.write_to_stderr(log_requests)
    return build_app(settings, open_database(Path(), url))


def first_instructors_path(engine: Engine) -> str | None:
    """Make a one-time link if the school has no instructor, and return its path."""
    with Session(engine) as db, transaction(db):
        token = first_invitation(db)
    return token and f"/invitation/{token}"


def build_app(settings: Settings, engine: Engine) -> Flask:
    """Make the app alone."""
    if settings.behind_proxy:
        with Session(engine) as db, transaction(db):
            admission.start_as_members_only(db)
    app = logs.LoggingFlask(__name__, template_folder=asset_folder("templates"), static_folder=asset_folder("static"))
    app.config.update(
        SETTINGS=settings,
        SECRET_KEY=secret(engine),
        SESSION_COOKIE_NAME="dealer_trainer",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=language.COOKIE_LIFE,
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,
    )
    context.install(app, engine)
    for part in (logs, compression, language, unsent, security, members_only, static_files, templating, errors):
        part.install(app)
    app.jinja_env.globals["copying_failure"] = lambda: serving.copying_failure(engine)
    for package in _PARTS:
        for name in find_modules(f"{__package__}.{package}"):
            if blueprint := getattr(import_module(name), "blueprint", None):
                app.register_blueprint(blueprint)
    return app
