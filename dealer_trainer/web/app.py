"""The app factory."""

import sys
from datetime import timedelta
from pathlib import Path

from flask import Flask
from sqlalchemy import Engine
from sqlalchemy.orm import Session

from ..school import serving
from ..school.accounts.instructors import first_invitation
from ..school.database import open_database, secret, sqlite_folder
from ..school.storage.transactions import transaction
from . import templating
from .account import carry_over, joining, own_account, own_room, sign_in
from .courses import days, library, plan
from .desk import histories, spots
from .exam import my_class, review, sitting
from .learn import lessons, path, reference, rules, steps
from .live import phones, projector
from .practice import drills, hands, home, links, progress, rounds
from .request import context, errors, language, unsent
from .server import compression, security, static_files
from .settings import Settings, asset_folder
from .table_tests import checklists, marking
from .teach import (
    assignments,
    class_room,
    classes,
    colleagues,
    controls,
    deleted_classes,
    gradebook,
    house_rules,
    overview,
    presenting,
    records,
    rosters,
    sets,
    trainees,
)

_PAGES = (
    *(carry_over, joining, own_account, own_room, sign_in),
    *(lessons, path, reference, rules, steps),
    *(drills, hands, home, links, progress, rounds),
    *(my_class, review, sitting),
    *(histories, spots),
    *(assignments, classes, colleagues, controls, deleted_classes, gradebook, house_rules, overview),
    *(presenting, records, class_room, rosters, sets, trainees),
    *(days, library, plan),
    *(phones, projector),
    *(checklists, marking),
)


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


def build_worker_app(settings: Settings, url: str) -> Flask:
    """Make the app for one more process of a server on PostgreSQL, which uses no data folder."""
    return build_app(settings, open_database(Path(), url))


def first_instructors_path(engine: Engine) -> str | None:
    """Make a one-time link if the school has no instructor, and return its path."""
    with Session(engine) as db, transaction(db):
        token = first_invitation(db)
    return token and f"/invitation/{token}"


def build_app(settings: Settings, engine: Engine) -> Flask:
    """Make the app alone."""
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
    )
    context.install(app, engine)
    for part in (compression, language, unsent, security, static_files, templating, errors):
        part.install(app)
    app.jinja_env.globals["copying_failure"] = lambda: serving.copying_failure(engine)
    for pages in _PAGES:
        app.register_blueprint(pages.blueprint)
    return app
