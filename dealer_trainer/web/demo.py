"""The app around a simulated school, with a link that signs in as its instructor and one as a trainee."""

from flask import Flask, Response
from sqlalchemy import Engine

from ..school.demo.building import DemoSchool
from ..school.storage.tables import Person
from ..school.storage.transactions import transaction
from .app import build_app
from .forms import redirect_to
from .request import context, db
from .settings import Settings


def create_demo_app(engine: Engine, school: DemoSchool) -> Flask:
    app = build_app(Settings(), engine)
    # Cookies ignore the port, and a real school on this computer must stay signed in.
    app.config.update(SIMULATED=True, SESSION_COOKIE_NAME="dealer_trainer_demo")

    @app.get("/demo/<any(instructor, trainee):role>")
    def enter(role: str) -> Response:
        with transaction(db()):
            if person := db().get(Person, school.instructor_id if role == "instructor" else school.trainee_id):
                context.sign_in(person)
        if role == "instructor":
            return redirect_to("classes.index", class_id=school.class_id)
        return redirect_to("my_class.index")

    return app
