"""Making, finding and erasing accounts, and the time zone that a person's days follow."""

from datetime import date, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...formats.names import name_key
from ...i18n import N_
from ..storage import items, receipts
from ..storage.tables import Person, Role, Run, Slot, now
from ..storage.texts import checked_name
from .passwords import hash_password
from .throttle import NEW_ACCOUNTS, unblock_people


def find_account(db: Session, role: Role, name: str) -> Person | None:
    """Whoever signs in with this name and no class code."""
    return db.scalar(select(Person).where(Person.role == role, Person.login == name_key(name)))


def add_account(db: Session, role: Role, name: str, password_hash: str | None) -> Person:
    name = checked_name(name)
    if find_account(db, role, name):
        raise name_taken(name)
    db.add(person := Person(role=role, name=name, login=name_key(name), password_hash=password_hash))
    db.flush()
    return person


def name_taken(name: str) -> Refusal:
    return Refusal(N_("The name “%(name)s” is taken. Add an initial or a surname."), name=name).about("name")


def sign_up(db: Session, name: str, password: str, address: str) -> Person:
    """Make a trainee an account of their own, outside any class."""
    NEW_ACCOUNTS.check(db, address)
    person = add_account(db, "trainee", name, hash_password(db, password))
    NEW_ACCOUNTS.count(db, address)
    return person


def erase(db: Session, person: Person) -> None:
    """Delete a person, and everything that they answered."""
    used = db.scalars(select(Slot.item_id).join(Run).where(Run.person_id == person.id)).all()
    unblock_people(db, [person.id])
    if person.name:
        receipts.forget_notices(db)
    db.execute(delete(Person).where(Person.id == person.id))
    items.discard_unused(db, used)


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def zone_of(person: Person | None) -> tzinfo | None:
    """A person's time zone: their own, else their class's, else None for the server's."""
    name = person and (person.time_zone or (person.classroom.time_zone if person.classroom else None))
    return ZoneInfo(name) if name else None


def today_of(person: Person) -> date:
    return now().astimezone(zone_of(person)).date()
