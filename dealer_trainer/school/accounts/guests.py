"""Guests: making one, letting an idle one go, and carrying their practice over to an account."""

from datetime import timedelta, tzinfo
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, exists, select, update
from sqlalchemy.orm import Session, joinedload

from ..reports import personal_data
from ..storage.tables import Person, Round, StoredAnswer, now
from . import throttle

IDLE_GUEST_LIFE = timedelta(days=90)
# In the throttle's window. A whole classroom shares one address.
ROUNDS_FOR_A_GUEST = 60
GUEST_ROUNDS_FROM_AN_ADDRESS = 1000

# Built once, because every request runs it.
_BY_TOKEN = select(Person).where(Person.token == bindparam("token")).options(joinedload(Person.classroom))


def find_person(db: Session, token: str) -> Person | None:
    return db.scalar(_BY_TOKEN, {"token": token})


def add_guest(db: Session) -> Person:
    """Each new guest clears away a few idle ones, so no scheduled job is needed."""
    idle = select(Person).where(Person.role == "guest", Person.active_at < now() - IDLE_GUEST_LIFE)
    for gone in db.scalars(idle.limit(5)).all():
        personal_data.erase(db, gone)
    guest = Person(active_at=now())
    db.add(guest)
    db.commit()
    return guest


def admit_guest(db: Session, guest: Person | None, address: str) -> Person:
    """For a guest, new or known, about to start a round. Every write of theirs belongs to one."""
    throttle.spend(db, f"address rounds {address}", GUEST_ROUNDS_FROM_AN_ADDRESS)
    guest = guest or add_guest(db)
    throttle.spend(db, f"guest {guest.id}", ROUNDS_FOR_A_GUEST)
    guest.active_at = now()
    db.commit()
    return guest


def zone_of(person: Person | None) -> tzinfo | None:
    """Days are the class's; without one, the server's."""
    return ZoneInfo(person.classroom.time_zone) if person and person.classroom else None


def has_practised(db: Session, person: Person) -> bool:
    return bool(db.scalar(select(exists().where(StoredAnswer.person_id == person.id))))


def carry_over(db: Session, guest: Person, person: Person) -> None:
    """What is known of them is then worked out afresh, from all their answers in order."""
    db.execute(update(Round).where(Round.person_id == guest.id).values(person_id=person.id))
    theirs = StoredAnswer.person_id.in_((guest.id, person.id))
    db.execute(update(StoredAnswer).where(theirs).values(person_id=person.id, learned=False))
    person.learner = None
    db.delete(guest)
    db.commit()
