"""Guests: making one, letting an idle one go, and carrying their practice over to an account."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, exists, func, select, update
from sqlalchemy.orm import Session

from ..storage.tables import LessonPlace, Person, PlanDay, Run, SignIn, StoredAnswer, now
from .people import erase
from .throttle import GUESTS_RUNS, OWN_RUNS

IDLE_GUEST_LIFE = timedelta(days=90)


@dataclass(frozen=True)
class Practice:
    """How much a guest has done."""

    answers: int
    lessons: int
    last_at: datetime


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


def practice_of(db: Session, person: Person) -> Practice | None:
    answered = select(func.count(), func.max(StoredAnswer.answered_at)).where(StoredAnswer.person_id == person.id)
    answers, last_answer = db.execute(answered).one()
    begun = select(func.count(), func.max(LessonPlace.at)).where(LessonPlace.person_id == person.id)
    lessons, last_step = db.execute(begun).one()
    if not (answers or lessons):
        return None
    return Practice(answers, lessons, max(filter(None, (last_answer, last_step))))


def offer(db: Session, guest: Person, account: Person) -> None:
    """Offer a guest's practice, if there is any, to the account that has signed in on their browser."""
    if practice_of(db, guest) and not _stands(db, guest, account):
        _put_to(guest, account, declined=False)
        guest.active_at = now()


def decline(guest: Person, account: Person) -> None:
    """Stop asking an account about a guest's practice, until the guest does more."""
    _put_to(guest, account, declined=True)


def on_offer(db: Session, account: Person, here: Person | None) -> list[Person]:
    """The guests whose practice an account may take: `here`, the one in this browser, and those offered elsewhere.

    An offer that was declined can be taken up only in the guest's browser, unless no browser holds that guest.
    """
    held = exists().where(SignIn.person_id == Person.id)
    query = select(Person).where(Person.offered_to_id == account.id, ~(Person.offer_declined & held))
    offered = db.scalars(query.order_by(Person.offer_declined, Person.active_at.desc()))
    found = [guest for guest in offered if guest is not here and _stands(db, guest, account)]
    if here and practice_of(db, here):
        found.insert(0, here)
    return sorted(found, key=lambda guest: has_declined(account, guest))


def has_declined(account: Person, guest: Person) -> bool:
    return guest.offered_to_id == account.id and guest.offer_declined


def brings_room(db: Session, guest: Person, account: Person) -> bool:
    """Whether a guest's room would come with them: only to a newer account that has no room or practice yet."""
    if not _has_room(guest) or _has_room(account) or account.enrolments:
        return False
    return account.created_at >= guest.created_at and not practice_of(db, account)


def pass_on_room(guest: Person, account: Person) -> None:
    account.rules = guest.rules
    account.games = guest.games
    account.money = guest.money


def carry_over(db: Session, guest: Person, account: Person) -> None:
    """Move a guest's runs, answers, lessons and plan to an account, and delete the guest."""
    if brings_room(db, guest, account):
        pass_on_room(guest, account)
    account.goal = account.goal or guest.goal
    account.targets = account.targets or guest.targets
    if guest.placed_in is not None:
        account.placed_in = list(dict.fromkeys([*(account.placed_in or ()), *guest.placed_in]))
    for theirs in db.scalars(select(LessonPlace).where(LessonPlace.person_id == guest.id)).all():
        if own := db.get(LessonPlace, (account.id, theirs.lesson)):
            own.finished_steps = sorted({*own.finished_steps, *theirs.finished_steps})
            own.done = own.done or theirs.done
            db.delete(theirs)
    db.flush()
    for table in (Run, StoredAnswer, LessonPlace, PlanDay):
        db.execute(update(table).where(table.person_id == guest.id).values(person_id=account.id))
    db.execute(delete(Person).where(Person.id == guest.id))


def _put_to(guest: Person, account: Person, declined: bool) -> None:
    guest.offered_to_id = account.id
    guest.offered_at = now()
    guest.offer_declined = declined


def _stands(db: Session, guest: Person, account: Person) -> bool:
    """Whether a guest's offer is to this account. It lapses when they go on practising as a guest."""
    if guest.offered_to_id != account.id or not (practice := practice_of(db, guest)):
        return False
    return guest.offered_at is None or practice.last_at <= guest.offered_at


def _has_room(person: Person) -> bool:
    return bool(person.rules or person.games or person.money)
