"""What a view can reach during a request: the settings, the database and the visitor."""

from random import Random

from flask import Flask, current_app, g, session
from sqlalchemy import Engine
from sqlalchemy.orm import Session, sessionmaker

from ..engine.rulebooks import RULEBOOKS, Rulebook
from ..school import people
from ..school.tables import Person
from .settings import Settings

HOUSE = "house"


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
    """Tests set SEED, to know which questions come."""
    return Random(current_app.config.get("SEED"))


def visitor() -> Person | None:
    if "visitor" not in g:
        g.visitor = people.find_person(db(), session["person"]) if "person" in session else None
    person: Person | None = g.visitor
    return person


def visitor_or_new_guest() -> Person:
    """A guest is stored only once they start to practise. Each time they do, their cookie is renewed."""
    person = g.visitor = visitor() or people.add_guest(db())
    session.permanent = True
    session["person"] = person.token
    return person


def rulebooks() -> dict[str, Rulebook]:
    """The books on offer by their value in a form, this installation's default first."""
    default = settings().rules
    return {default.id if default == RULEBOOKS[default.id] else HOUSE: default, **RULEBOOKS}


def usual_rulebook() -> Rulebook:
    """The book that this visitor last chose, else this installation's."""
    return rulebooks().get(session.get("choice", {}).get("rules", [""])[0], settings().rules)


def rulebook_key(rules: Rulebook) -> str:
    return next((key for key, book in rulebooks().items() if book == rules), rules.id)


def _close(_error: BaseException | None) -> None:
    if opened := g.pop("db", None):
        opened.close()
