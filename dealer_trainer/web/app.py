"""The app factory."""

from datetime import timedelta

from flask import Flask
from sqlalchemy import Engine

from ..school.storage.installation import secret
from .account import carry_over, joining, own_account, own_room, sign_in
from .core import context, errors, language, security, static_files, templating
from .courses import days, library, plan
from .desk import histories, spots
from .exam import my_class, review, sitting
from .learn import lessons, path, reference, rules, steps
from .live import phones, projector
from .practice import drills, hands, home, links, progress, rounds
from .settings import Settings, asset_folder
from .table_tests import checklists, marking
from .teach import (
    assignments,
    classes,
    controls,
    gradebook,
    house_rules,
    overview,
    presenting,
    records,
    rooms,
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
    *(assignments, classes, controls, gradebook, house_rules, overview),
    *(presenting, records, rooms, rosters, sets, trainees),
    *(days, library, plan),
    *(phones, projector),
    *(checklists, marking),
)


def create_app(settings: Settings, engine: Engine) -> Flask:
    """Make the app, on a database from `school.database.open_database`."""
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
        # Their addresses change when they do.
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
    )
    context.install(app, engine)
    for part in (language, security, static_files, templating, errors):
        part.install(app)
    for pages in _PAGES:
        app.register_blueprint(pages.blueprint)
    return app
