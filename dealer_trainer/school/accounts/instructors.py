"""Instructors, who exist only by a one-time link."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..storage.tables import Invitation, Person, now
from ..storage.texts import checked_name
from . import passwords as accounts
from . import throttle

INVITATION_LIFE = timedelta(days=7)
USED_LINK = N_("This link has been used, or has expired. Ask an instructor for a new one.")


def all_instructors(db: Session) -> list[Person]:
    return list(db.scalars(select(Person).where(Person.role == "instructor").order_by(Person.login)))


def invite(db: Session, first: bool = False) -> str:
    token = secrets.token_urlsafe(18)
    db.execute(delete(Invitation).where(Invitation.expires_at < now()))
    db.add(Invitation(token_hash=_hashed(token), first=first, expires_at=now() + INVITATION_LIFE))
    db.commit()
    return token


def first_invitation(db: Session) -> str | None:
    return None if all_instructors(db) else invite(db, first=True)


def is_open(db: Session, token: str) -> bool:
    invitation = db.get(Invitation, _hashed(token))
    return invitation is not None and invitation.expires_at > now() and not (invitation.first and all_instructors(db))


def accept(db: Session, token: str, name: str, password: str) -> Person:
    name = checked_name(name)
    instructor = Person(role="instructor", name=name, login=accounts.login_for(accounts.INSTRUCTORS, name))
    accounts.set_password(instructor, password)
    # Deleting it is what claims it, so that two requests cannot both use one link.
    claim = delete(Invitation).where(Invitation.token_hash == _hashed(token)).returning(Invitation.first)
    if not is_open(db, token) or db.scalar(claim) is None:
        raise Refusal(USED_LINK)
    db.execute(delete(Invitation).where(Invitation.first))
    accounts.save_named(db, instructor)
    return instructor


def named(db: Session, name: str) -> Person:
    instructor = accounts.find_login(db, accounts.login_for(accounts.INSTRUCTORS, name))
    if instructor is None:
        raise Refusal(N_("No instructor is named “%(name)s”."), name=name)
    return instructor


def reset_password(db: Session, instructor: Person, password: str) -> None:
    accounts.set_password(instructor, password)
    throttle.clear(db, [instructor.login], addresses=True)
    db.commit()


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
