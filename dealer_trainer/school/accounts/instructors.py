"""Instructors, who exist only by a one-time link."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import delete, or_, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..storage.tables import Invitation, Person, now
from .passwords import hash_password
from .people import add_account, find_account

INVITATION_LIFE = timedelta(days=7)


def all_instructors(db: Session) -> list[Person]:
    return list(db.scalars(select(Person).where(Person.role == "instructor").order_by(Person.login)))


def head(db: Session) -> Person | None:
    """The instructor who has been here longest, and who alone may remove another, or take a backup."""
    return db.scalar(select(Person).where(Person.role == "instructor").order_by(Person.id).limit(1))


def invite(db: Session, first: bool = False, made_by: str = "") -> str:
    """Make a one-time link, and return its token."""
    token = secrets.token_urlsafe(18)
    db.execute(delete(Invitation).where(Invitation.expires_at < now()))
    db.add(Invitation(token_hash=_hashed(token), first=first, made_by=made_by, expires_at=now() + INVITATION_LIFE))
    return token


def first_invitation(db: Session) -> str | None:
    return None if all_instructors(db) else invite(db, first=True)


def open_invitations(db: Session) -> list[Invitation]:
    query = select(Invitation).where(~Invitation.first, Invitation.expires_at > now())
    return list(db.scalars(query.order_by(Invitation.expires_at)))


def revoke(db: Session, token_hash: str) -> bool:
    """Close an invitation. Returns whether it was still there."""
    if invitation := db.get(Invitation, token_hash):
        db.delete(invitation)
    return invitation is not None


def is_open(db: Session, token: str) -> bool:
    invitation = db.get(Invitation, _hashed(token))
    return invitation is not None and invitation.expires_at > now() and not (invitation.first and all_instructors(db))


def why_closed(db: Session) -> str:
    """What to tell someone whose invitation is not open, as a marked message."""
    if all_instructors(db):
        return N_(
            "This link has been used or revoked, or has expired. If you used it, sign in. "
            "Any instructor can make a new one."
        )
    return N_(
        "This link is cut short, or has expired. For a new one, start the server again; "
        "or at a hosted school, run dealer-trainer invite."
    )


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


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
