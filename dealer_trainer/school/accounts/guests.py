"""Guests: making one, letting an idle one go, and carrying their practice over to an account."""

from datetime import timedelta

from sqlalchemy import delete, exists, select, update
from sqlalchemy.orm import Session

from ..storage.tables import LessonPlace, Person, Run, StoredAnswer, now
from .people import erase
from .throttle import GUESTS_RUNS, OWN_RUNS

IDLE_GUEST_LIFE = timedelta(days=90)


def add_guest(db: Session) -> Person:
    """Make a guest. Each new one clears away a few idle ones, so no scheduled job is needed."""
    idle = select(Person).where(Person.role == "guest", Person.active_at < now() - IDLE_GUEST_LIFE)
    for gone in db.scalars(idle.limit(5).with_for_update(skip_locked=True)).all():
        erase(db, gone)
    db.add(guest := Person(role="guest", active_at=now()))
    db.flush()
    return guest


def admit(db: Session, guest: Person | None, address: str) -> Person:
    """Let a guest, new or known, start one more run, unless too many have been started."""
    guest = guest or add_guest(db)
    for limit, subject in ((GUESTS_RUNS, address), (OWN_RUNS, str(guest.id))):
        limit.check(db, subject)
        limit.count(db, subject)
    guest.active_at = now()
    return guest


def offer(db: Session, guest: Person, account: Person) -> None:
    """Offer a guest's practice, if there is any, to the account that has signed in on their browser."""
    if any(db.scalar(select(exists().where(table.person_id == guest.id))) for table in (StoredAnswer, LessonPlace)):
        guest.offered_to_id, guest.active_at = account.id, now()


def decline(guest: Person, account: Person) -> None:
    """Stop asking about a guest's practice. It can still be taken until the guest expires."""
    guest.offered_to_id, guest.offer_declined = account.id, True


def offered_to(db: Session, account: Person) -> list[Person]:
    """The guests whose practice this account may take. Those not yet declined come first, then the newest."""
    query = select(Person).where(Person.offered_to_id == account.id)
    return list(db.scalars(query.order_by(Person.offer_declined, Person.active_at.desc())))


def has_open_offer(db: Session, account: Person) -> bool:
    return any(not guest.offer_declined for guest in offered_to(db, account))


def pass_on_preferences(guest: Person, account: Person) -> None:
    account.rules, account.time_zone = account.rules or guest.rules, account.time_zone or guest.time_zone
    account.games, account.house = account.games or guest.games, account.house or guest.house


def carry_over(db: Session, guest: Person, account: Person) -> None:
    """Move a guest's runs, answers and lessons to an account, and delete the guest."""
    pass_on_preferences(guest, account)
    if guest.placed_in is not None:
        account.placed_in = list(dict.fromkeys([*(account.placed_in or ()), *guest.placed_in]))
    for theirs in db.scalars(select(LessonPlace).where(LessonPlace.person_id == guest.id)).all():
        if own := db.get(LessonPlace, (account.id, theirs.lesson)):
            own.finished_steps, own.done = (
                sorted({*own.finished_steps, *theirs.finished_steps}),
                own.done or theirs.done,
            )
            db.delete(theirs)
    db.flush()
    for table in (Run, StoredAnswer, LessonPlace):
        db.execute(update(table).where(table.person_id == guest.id).values(person_id=account.id))
    db.execute(delete(Person).where(Person.id == guest.id))
