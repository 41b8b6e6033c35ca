"""The app factory."""

from datetime import timedelta

from flask import Flask
from sqlalchemy import Engine

from ..school.storage.installation import secret
from .account import sign_in as account
from .core import context, errors, language, security, templating
from .desk import spots as desk
from .exam import my_class, review
from .exam import sitting as exam
from .learn import lessons, rules
from .practice import hands, home, progress
from .practice import rounds as practice
from .settings import Settings, asset_folder
from .teach import assignments, classes, gradebook, house_rules, sets, trainees
from .teach import home as teach
from .teach import projector as showing

_FOR_TRAINEES = (home, practice, rules, account, my_class, exam, review, hands, desk, progress, lessons)
_FOR_INSTRUCTORS = (teach, classes, trainees, sets, showing, house_rules, assignments, gradebook)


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
        # Their addresses change when they do.
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
    )
    context.install(app, engine)
    for part in (language, security, templating, errors):
        part.install(app)
    for area in (*_FOR_TRAINEES, *_FOR_INSTRUCTORS):
        app.register_blueprint(area.blueprint)
    return app
