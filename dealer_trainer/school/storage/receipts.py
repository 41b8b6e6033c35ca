"""What came of each form, so that a second sending of it can get the same."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import JSON, Column, ForeignKey, String, Table, bindparam, cast, delete, insert, select, update
from sqlalchemy.orm import Session

from .tables import Base, SignIn, now
from .tables.base import UtcDateTime

RECEIPT_LIFE = timedelta(days=1)

_TABLE = Table(
    "receipt",
    Base.metadata,
    Column("key", String, primary_key=True),
    Column("location", String, nullable=False),
    Column("notices", JSON, nullable=False),
    Column("sign_in", String, ForeignKey("sign_in.token", ondelete="CASCADE")),
    Column("at", UtcDateTime, nullable=False, default=now),
)
# Built once, because every form runs them.
_FIND = select(_TABLE.c.location, _TABLE.c.notices, _TABLE.c.sign_in).where(_TABLE.c.key == bindparam("key"))
# A cookie may hold a sign-in that has ended.
_KEEP = insert(_TABLE).values(sign_in=select(SignIn.token).where(SignIn.token == bindparam("token")).scalar_subquery())


@dataclass(frozen=True)
class Receipt:
    location: str
    notices: list[str]
    # The browser's sign-in afterwards. The receipt goes with it, so it can never sign anyone back in.
    sign_in: str | None


def find(db: Session, key: str) -> Receipt | None:
    row = db.connection().execute(_FIND, {"key": key}).first()
    return Receipt(*row) if row else None


def keep(db: Session, key: str, receipt: Receipt) -> None:
    """Store a receipt under a hexadecimal hash. One in 256 also clears the old ones away."""
    db.flush()
    row = {"key": key, "location": receipt.location, "notices": receipt.notices, "token": receipt.sign_in}
    db.connection().execute(_KEEP, row)
    if key.startswith("00"):
        db.execute(delete(_TABLE).where(_TABLE.c.at < now() - RECEIPT_LIFE))


def discard(db: Session, sign_in: str) -> None:
    """Delete a sign-in's receipts, so that no form sent again can bring it back to the browser."""
    db.execute(delete(_TABLE).where(_TABLE.c.sign_in == sign_in))


def forget_notices(db: Session) -> None:
    """Drop every stored notice, since any may name someone who is being erased. Each form still acts only once."""
    db.execute(update(_TABLE).where(cast(_TABLE.c.notices, String) != "[]").values(notices=[]))
