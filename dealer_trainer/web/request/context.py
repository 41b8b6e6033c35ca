"""What a view can reach during a request: the settings, the database and the visitor."""

from random import Random

from flask import Flask, current_app, g, request, session
from sqlalchemy import Engine
from sqlalchemy.orm import Session, sessionmaker

from ...school.accounts import guests, people, sign_ins, throttle
from ...school.storage import receipts
from ...school.storage.tables import Person, now
from ..settings import Settings

# What stays in the cookie whoever signs in or out. A double click may send the new cookie with the old CSRF token.
_BROWSERS_OWN = {"csrf_token", "_permanent", "person", "guest", "guests_choices"}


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


def page_number(last: int = 100_000) -> int:
    """The page of a long list that the request asks for."""
    return min(max(request.args.get("page", 1, type=int), 1), max(last, 1))


def sign_in_token() -> str | None:
    return session.get("person")


def visitor() -> Person | None:
    """Whoever is here. However an account's sign-in ends, the guest that it set aside is here again."""
    if "visitor" not in g:
        g.visitor = _person_for(sign_in_token())
        if g.visitor is None and "guest" in session:
            _bring_guest_back()
            g.visitor = _person_for(sign_in_token())
    person: Person | None = g.visitor
    return person


def guest_set_aside() -> Person | None:
    """The guest whose browser this was before an account signed in."""
    return _person_for(session.get("guest"))


def forget_visitor() -> None:
    """Have the visitor looked up again, since they may have been signed out or erased meanwhile."""
    g.pop("visitor", None)


def visitor_or_new_guest() -> Person:
    """Whoever is about to start a run. A guest is stored only then; and each time, their cookie is renewed."""
    known = person = visitor()
    if person is None or person.role == "guest":
        person = guests.admit(db(), person, network_address())
    else:
        throttle.admit_run(db(), person, network_address())
    keep_sign_in(session["person"] if known else sign_ins.sign_in(db(), person))
    _note_time_zone(person)
    return person


def learner_or_new_guest() -> Person:
    """Whoever is taking a lesson. Its many small steps count as no runs."""
    person = visitor() or visitor_or_new_guest()
    if person.role == "guest":
        person.active_at = now()
    return person


def sign_in(person: Person) -> None:
    """Sign this browser in. What a guest did here is offered to a trainee's account, and moves only if they agree."""
    sign_out()
    if (guest := visitor()) and person.role == "trainee":
        guests.offer(db(), guest, person)
    if guest:
        receipts.discard(db(), session["person"])
    switch_to(sign_ins.sign_in(db(), person))
    _note_time_zone(person)


def switch_to(token: str) -> None:
    """Give the cookie to another sign-in. A guest is set aside in it, with their choices; anyone else's are dropped."""
    here = visitor()
    if here and here.role == "guest":
        session["guest"] = session.pop("person")
        session["guests_choices"] = _take_choices()
    else:
        _take_choices()
    keep_sign_in(token)


def keep_sign_in(token: str) -> None:
    session.permanent, session["person"] = True, token
    forget_visitor()


def sign_out() -> None:
    """End an account's sign-in. A guest has no other way back to their progress, so theirs is never ended."""
    person = visitor()
    if person is None or person.role != "guest":
        sign_ins.sign_out(db(), session.pop("person", ""))
        _take_choices()
        forget_visitor()
    # Now, so that this reply's cookie is the guest's.
    visitor()


def _bring_guest_back() -> None:
    _take_choices()
    session.update(session.pop("guests_choices", {}))
    session["person"] = session.pop("guest")


def _take_choices() -> dict[str, object]:
    """Empty the cookie of what belongs to whoever was here, and return the choices that it remembered."""
    session.pop("_flashes", None)
    return {key: session.pop(key) for key in session.keys() - _BROWSERS_OWN}


def _person_for(token: str | None) -> Person | None:
    return sign_ins.person_for(db(), token) if token else None


def _note_time_zone(person: Person) -> None:
    """Take the browser's time zone for a person who has none yet."""
    if not person.time_zone and (zone := request.cookies.get("zone")) and zone in people.time_zones():
        person.time_zone = zone


def _close(_error: BaseException | None) -> None:
    if opened := g.pop("db", None):
        opened.close()
