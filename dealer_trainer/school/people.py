"""Who is practising."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from .tables import Person


def find_person(db: Session, token: str) -> Person | None:
    return db.scalar(select(Person).where(Person.token == token))


def add_guest(db: Session) -> Person:
    guest = Person()
    db.add(guest)
    db.commit()
    return guest
