"""Passwords and signing in, for trainees and instructors alike."""

import unicodedata

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from ..drills.words.errors import Refusal
from ..drills.words.translator import N_
from ..formats.names import name_key
from . import throttle
from .tables import Person, new_token

SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200
HASH_METHOD = "scrypt"
INSTRUCTORS = "instructor"


def login_for(group: int | str, name: str) -> str:
    """A name is unique within its group: a class's id, or `INSTRUCTORS`."""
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
    person.password_hash = generate_password_hash(_composed(password), HASH_METHOD)
    person.slip, person.token = None, new_token()


def authenticate(db: Session, login: str, password: str, address: str) -> Person:
    throttle.check(db, address, login)
    person = find_login(db, login)
    if person and person.password_hash and check_password_hash(person.password_hash, _composed(password)):
        return person
    throttle.note_failure(db, address, login)
    raise Refusal(N_("That name and password do not match."))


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
    return unicodedata.normalize("NFC", password)
