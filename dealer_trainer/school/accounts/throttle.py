"""Slowing down guesses at passwords and codes, and guests' writes. It never signs anyone out."""

from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import delete, func, or_, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..storage.tables import Failure, now

WINDOW = timedelta(minutes=15)
ACCOUNT_FAILURES = 10
# A whole classroom shares one address.
ADDRESS_FAILURES = 200


class Throttled(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, minutes=WINDOW // timedelta(minutes=1))


def check(db: Session, address: str, login: str | None = None) -> None:
    for subject, most in _subjects(address, login).items():
        if _recent(db, subject) >= most:
            raise Throttled(
                N_("Too many wrong tries. Wait %(minutes)s minutes, or ask your instructor to clear the block.")
            )


def spend(db: Session, subject: str, most: int) -> None:
    """Count one write of a guest's, or refuse it."""
    if _recent(db, subject) >= most:
        raise Throttled(N_("Too many rounds have been started. Wait up to %(minutes)s minutes, or sign in."))
    db.execute(delete(Failure).where(Failure.subject == subject, Failure.at <= now() - WINDOW))
    db.add(Failure(subject=subject))


def note_failure(db: Session, address: str, login: str | None = None) -> None:
    db.execute(delete(Failure).where(Failure.at <= now() - WINDOW))
    db.add_all(Failure(subject=subject) for subject in _subjects(address, login))
    db.commit()


def clear(db: Session, logins: Iterable[str | None], addresses: bool = False) -> None:
    accounts = Failure.subject.in_([f"login {login[:200]}" for login in logins if login])
    db.execute(delete(Failure).where(or_(accounts, Failure.subject.startswith("address ")) if addresses else accounts))


def _recent(db: Session, subject: str) -> int:
    return db.execute(select(func.count()).where(Failure.subject == subject, Failure.at > now() - WINDOW)).scalar_one()


def _subjects(address: str, login: str | None) -> dict[str, int]:
    return {f"address {address}": ADDRESS_FAILURES} | ({f"login {login[:200]}": ACCOUNT_FAILURES} if login else {})
