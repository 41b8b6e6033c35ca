"""Which browsers may act as whom. It is kept here, so that signing out also ends any copy of the cookie."""

from datetime import datetime

from sqlalchemy import Row, bindparam, delete, select
from sqlalchemy.orm import Session

from ..storage.tables import Person, SignIn, new_token

# Built once, because nearly every request runs one.
_PERSON = select(Person).join(SignIn).where(SignIn.token == bindparam("token"))
_IDENTITY = _PERSON.with_only_columns(Person.id, Person.created_at)


def sign_in(db: Session, person: Person) -> str:
    """Returns the token for the browser's cookie."""
    db.add(SignIn(token=(token := new_token()), person_id=person.id))
    return token


def person_for(db: Session, token: str) -> Person | None:
    return db.scalar(_PERSON, {"token": token})


def identity_for(db: Session, token: str) -> "Row[int, datetime] | None":
    """Return the `id` and `created_at` of a sign-in's person, which is much quicker than loading them."""
    return db.connection().execute(_IDENTITY, {"token": token}).first()


def sign_out(db: Session, token: str) -> None:
    db.execute(delete(SignIn).where(SignIn.token == token))


def sign_out_everywhere(db: Session, person: Person) -> None:
    db.execute(delete(SignIn).where(SignIn.person_id == person.id))
