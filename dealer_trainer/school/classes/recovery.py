"""Finding any account by a name that it signs in with, and giving it a new password from the server."""

from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from ...formats.names import name_key
from ..accounts.passwords import hash_password, set_password
from ..accounts.people import find_account
from ..accounts.throttle import unblock_addresses
from ..storage.tables import Classroom, Enrolment, Person


class Login(NamedTuple):
    """A way to sign in to an account: by a name alone, or by a name in a class."""

    person: Person
    name: str
    classroom: Classroom | None = None


def logins_named(db: Session, name: str) -> list[Login]:
    """Every login with this name: an instructor's first, then an account's own, then those in classes."""
    accounts = (find_account(db, "instructor", name), find_account(db, "trainee", name))
    query = select(Enrolment).where(Enrolment.login == name_key(name), Enrolment.removed_at.is_(None))
    logins = [Login(person, person.name) for person in accounts if person]
    return logins + [Login(one.person, one.name, one.classroom) for one in db.scalars(query.order_by(Enrolment.id))]


def reset_password(db: Session, person: Person, password: str) -> None:
    set_password(db, person, hash_password(db, password))
    unblock_addresses(db)
