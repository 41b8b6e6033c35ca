"""Slowing down guesses at passwords and codes, and strangers' writes. It never signs anyone out."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..storage.tables import CountedTry, Person, Run, now

WINDOW = timedelta(minutes=15)


class Throttled(Refusal):
    pass


@dataclass
class Limit:
    """How often one address, or one person, may do something within the window."""

    kind: str
    most: int
    message: str

    def check(self, db: Session, subject: str | int, message: str | None = None) -> None:
        recent = (CountedTry.kind == self.kind, CountedTry.subject == str(subject), CountedTry.at > now() - WINDOW)
        if db.execute(select(func.count()).where(*recent)).scalar_one() >= self.most:
            raise Throttled(message or self.message, minutes=WINDOW // timedelta(minutes=1))

    def count(self, db: Session, subject: str | int) -> None:
        db.execute(delete(CountedTry).where(CountedTry.kind == self.kind, CountedTry.at <= now() - WINDOW))
        db.add(CountedTry(kind=self.kind, subject=str(subject)))


_STARTED = N_("Too many rounds have been started. Wait up to %(minutes)s minutes, or sign in.")
_ACCOUNT_STARTED = N_("Too many rounds have been started. Wait up to %(minutes)s minutes.")

# In the window. That is a retry of one mistake every nine seconds.
MOST_RUNS_OF_AN_ACCOUNT = 100

# By person.
WRONG_PASSWORDS = Limit("wrong-password", 10, N_("Too many wrong passwords. Wait up to %(minutes)s minutes."))
OWN_RUNS = Limit("own-run", 60, _STARTED)
# By address, which a whole classroom shares.
WRONG_TRIES = Limit(
    "wrong-try", 200, N_("Too many wrong passwords and codes from this network. Wait up to %(minutes)s minutes.")
)
GUESTS_RUNS = Limit("guests-run", 1000, _STARTED)
CLASSLESS_RUNS = Limit("classless-run", 1000, _ACCOUNT_STARTED)
NEW_ACCOUNTS = Limit(
    "new-account", 100, N_("Too many accounts have been made from this network. Wait up to %(minutes)s minutes.")
)
KEPT_HANDS = Limit(
    "kept-hands", 100, N_("Too many files have been sent from this network. Wait up to %(minutes)s minutes.")
)
# By account, or for guests by address.
REFUSED_UPLOADS = Limit(
    "refused-upload", 60, N_("Too many files that could not be read have been sent. Wait up to %(minutes)s minutes.")
)


def admit_run(db: Session, account: Person, address: str) -> None:
    """Let an account start one more run. Anyone can make accounts outside a class, so those share a limit too."""
    check_runs(db, account)
    if account.role == "trainee" and not account.current_enrolments:
        CLASSLESS_RUNS.check(db, address)
        CLASSLESS_RUNS.count(db, address)


def check_runs(db: Session, account: Person) -> None:
    """Refuse an account that has started too many runs, of any kind."""
    started = select(func.count()).where(Run.person_id == account.id, Run.started_at > now() - WINDOW)
    if db.execute(started).scalar_one() >= MOST_RUNS_OF_AN_ACCOUNT:
        raise Throttled(_ACCOUNT_STARTED, minutes=WINDOW // timedelta(minutes=1))


def unblock_people(db: Session, person_ids: Iterable[int]) -> None:
    theirs = CountedTry.subject.in_([str(person_id) for person_id in person_ids])
    db.execute(delete(CountedTry).where(CountedTry.kind == WRONG_PASSWORDS.kind, theirs))


def unblock_addresses(db: Session) -> None:
    limits = (WRONG_TRIES, GUESTS_RUNS, CLASSLESS_RUNS, NEW_ACCOUNTS, KEPT_HANDS, REFUSED_UPLOADS)
    db.execute(delete(CountedTry).where(CountedTry.kind.in_([limit.kind for limit in limits])))
