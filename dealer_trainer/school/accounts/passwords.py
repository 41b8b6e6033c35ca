"""Passwords and signing in, for trainees and instructors alike."""

import unicodedata
from threading import Semaphore

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from ...errors import Refusal
from ...formats.names import name_key
from ...i18n import N_
from ..storage.tables import Person, new_token
from ..storage.texts import checked_name
from . import throttle

SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200
ACCOUNTS_FROM_AN_ADDRESS = 100
HASH_METHOD = "scrypt"
# Each hash takes 32 MB and a core, and a whole class signs in at once.
_HASHING = Semaphore(2)
INSTRUCTORS = "instructor"
# Trainees with an account of their own, and no class.
ON_THEIR_OWN = "own"


def login_for(group: int | str, name: str) -> str:
    """A name is unique within its group: a class's id, `INSTRUCTORS` or `ON_THEIR_OWN`."""
    return f"{group}:{name_key(name)}"


def find_login(db: Session, login: str) -> Person | None:
    return db.scalar(select(Person).where(Person.login == login))


def set_password(person: Person, password: str) -> None:
    """Also signs the person out of every other browser, and uses up their slip."""
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refusal(
            N_("A password needs %(shortest)s to %(longest)s characters."),
            shortest=SHORTEST_PASSWORD,
            longest=LONGEST_PASSWORD,
        )
    with _HASHING:
        person.password_hash = generate_password_hash(_composed(password), HASH_METHOD)
    person.slip, person.token = None, new_token()


def authenticate(db: Session, login: str, password: str, address: str) -> Person:
    throttle.check(db, address, login)
    person = find_login(db, login)
    with _HASHING:
        if person and person.password_hash and check_password_hash(person.password_hash, _composed(password)):
            return person
    throttle.note_failure(db, address, login)
    raise Refusal(N_("That name and password do not match."))


def sign_up(db: Session, name: str, password: str, address: str) -> Person:
    throttle.spend(db, f"address accounts {address}", ACCOUNTS_FROM_AN_ADDRESS)
    name = checked_name(name)
    person = Person(role="trainee", name=name, login=login_for(ON_THEIR_OWN, name))
    set_password(person, password)
    save_named(db, person)
    return person


def change_password(db: Session, person: Person, current: str, new: str, address: str) -> None:
    authenticate(db, person.login or "", current, address)
    set_password(person, new)
    db.commit()


def save_named(db: Session, person: Person) -> None:
    """The database has the last word on a name, since two people can ask for one at the same moment."""
    name = person.name
    db.add(person)
    try:
        db.commit()
    except IntegrityError as error:
        db.rollback()
        raise Refusal(N_("The name “%(name)s” is taken. Add an initial or a surname."), name=name) from error


def _composed(password: str) -> str:
    """Phones and laptops encode an accent differently."""
    # A long run of accents takes quadratic time, and no real password is this long however it is encoded.
    return unicodedata.normalize("NFC", password[: 4 * LONGEST_PASSWORD])
