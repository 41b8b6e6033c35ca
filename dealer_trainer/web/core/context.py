"""What a view can reach during a request: the settings, the database and the visitor."""

from random import Random

from flask import Flask, current_app, g, request, session
from sqlalchemy import Engine
from sqlalchemy.orm import Session, sessionmaker

from ...school.accounts import guests as people
from ...school.storage.tables import Person
from ..settings import Settings


def install(app: Flask, engine: Engine) -> None:
    app.extensions["sessions"] = sessionmaker(engine, expire_on_commit=False)
    app.teardown_request(_close)


def settings() -> Settings:
    started_with: Settings = current_app.config["SETTINGS"]
    return started_with


def db() -> Session:
    if "db" not in g:
        g.db = current_app.extensions["sessions"]()
    opened: Session = g.db
    return opened


def rng() -> Random:
    """Tests set RANDOM, to know which questions come."""
    seeded: Random | None = current_app.config.get("RANDOM")
    return seeded or Random()


def address() -> str:
    return request.remote_addr or ""


def visitor() -> Person | None:
    if "visitor" not in g:
        g.visitor = people.find_person(db(), session["person"]) if "person" in session else None
    person: Person | None = g.visitor
    return person


def visitor_or_new_guest() -> Person:
    """A guest is stored only once they start to practise. Each time they do, their cookie is renewed."""
    person = visitor()
    return _remember(
        people.admit_guest(db(), person, address()) if person is None or person.role == "guest" else person
    )


def sign_in(person: Person) -> None:
    """Nothing of whoever had this browser before is carried along, unless they are asked and agree."""
    before = visitor()
    session.clear()
    if before and before.role == "guest" and person.role == "trainee" and people.has_practised(db(), before):
        session["guest"] = before.token
    _remember(person)


def _remember(person: Person) -> Person:
    g.visitor, session.permanent, session["person"] = person, True, person.token
    return person


def _close(_error: BaseException | None) -> None:
    if opened := g.pop("db", None):
        opened.close()
