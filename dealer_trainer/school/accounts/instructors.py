"""Instructors, who exist only by a one-time link."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import delete, or_, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..storage.tables import Invitation, Person, now
from .passwords import hash_password, set_password
from .people import add_account, find_account
from .throttle import unblock_addresses

INVITATION_LIFE = timedelta(days=7)


def all_instructors(db: Session) -> list[Person]:
    return list(db.scalars(select(Person).where(Person.role == "instructor").order_by(Person.login)))


def invite(db: Session, first: bool = False) -> str:
    """Make a one-time link, and return its token."""
    token = secrets.token_urlsafe(18)
    db.execute(delete(Invitation).where(Invitation.expires_at < now()))
    db.add(Invitation(token_hash=_hashed(token), first=first, expires_at=now() + INVITATION_LIFE))
    return token


def first_invitation(db: Session) -> str | None:
    return None if all_instructors(db) else invite(db, first=True)


def is_open(db: Session, token: str) -> bool:
    invitation = db.get(Invitation, _hashed(token))
    return invitation is not None and invitation.expires_at > now() and not (invitation.first and all_instructors(db))


def why_closed(db: Session) -> str:
    """What to tell someone whose invitation is not open, as a marked message."""
    if all_instructors(db):
        return N_(
            "This link has been used, or has expired. If you used it, sign in. Any instructor can make a new one."
        )
    return N_("This link is cut short, or has expired. The server prints a new one each time that it starts.")


def accept(db: Session, token: str, name: str, password: str) -> Person:
    """Use up an invitation to make an instructor."""
    password_hash = hash_password(db, password)
    if not is_open(db, token):
        raise Refusal(why_closed(db))
    db.execute(delete(Invitation).where(or_(Invitation.first, Invitation.token_hash == _hashed(token))))
    return add_account(db, "instructor", name, password_hash)


def named(db: Session, name: str) -> Person:
    if instructor := find_account(db, "instructor", name):
        return instructor
    raise Refusal(N_("No instructor is named “%(name)s”."), name=name)


def reset_password(db: Session, instructor: Person, password: str) -> None:
    set_password(db, instructor, hash_password(db, password))
    unblock_addresses(db)


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
