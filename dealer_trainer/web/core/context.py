"""What a view can reach during a request: the settings, the database and the visitor."""

from random import Random

from flask import Flask, current_app, g, request, session
from sqlalchemy import Engine
from sqlalchemy.orm import Session, sessionmaker

from ...school.accounts import guests, people, sign_ins
from ...school.storage.tables import Person, now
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
    """The randomness to deal with. Tests set RANDOM, to know which questions come."""
    seeded: Random | None = current_app.config.get("RANDOM")
    return seeded or Random()


def network_address() -> str:
    return request.remote_addr or ""


def sign_in_token() -> str | None:
    return session.get("person")


def visitor() -> Person | None:
    if "visitor" not in g:
        g.visitor = sign_ins.person_for(db(), token) if (token := sign_in_token()) else None
    person: Person | None = g.visitor
    return person


def forget_visitor() -> None:
    """Have the visitor looked up again, since they may have been signed out or erased meanwhile."""
    g.pop("visitor", None)


def visitor_or_new_guest() -> Person:
    """Whoever is about to start a run. A guest is stored only then; and each time, their cookie is renewed."""
    known = person = visitor()
    if person is None or person.role == "guest":
        person = guests.admit(db(), person, network_address())
    keep_sign_in(session["person"] if known else sign_ins.sign_in(db(), person))
    _note_time_zone(person)
    return person


def learner_or_new_guest() -> Person:
    """Whoever is taking a lesson. Its many small steps count as no runs."""
    person = visitor() or visitor_or_new_guest()
    if person.role == "guest":
        person.active_at = now()
    return person


def sign_in(person: Person, *, new_account: bool = False) -> None:
    """Sign this browser in. What a guest did here is offered to a trainee's account, and moves only if they agree."""
    guest = visitor()
    if guest and guest.role == "guest" and person.role == "trainee":
        guests.offer(db(), guest, person)
        if new_account:
            guests.pass_on_preferences(guest, person)
    sign_out()
    keep_sign_in(sign_ins.sign_in(db(), person))
    _note_time_zone(person)


def keep_sign_in(token: str) -> None:
    session.permanent, session["person"] = True, token
    forget_visitor()


def sign_out() -> None:
    if token := sign_in_token():
        sign_ins.sign_out(db(), token)
    clear_cookie()


def clear_cookie() -> None:
    # The second click of a double click may come with the new cookie, and the old page's CSRF token.
    for key in session.keys() - {"csrf_token"}:
        del session[key]
    forget_visitor()


def _note_time_zone(person: Person) -> None:
    """Take the browser's time zone for a person who has none yet."""
    if not person.time_zone and (zone := request.cookies.get("zone")) and zone in people.time_zones():
        person.time_zone = zone


def _close(_error: BaseException | None) -> None:
    if opened := g.pop("db", None):
        opened.close()
