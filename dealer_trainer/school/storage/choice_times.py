"""When each answer or mark was chosen, so that one which arrives late never replaces a newer one."""

from datetime import datetime, timedelta

from sqlalchemy import BigInteger, Column, String, Table, delete, select, text
from sqlalchemy.orm import Session

from .tables import Base, now

# Longer than a browser keeps what it has not sent; see `static/core/unsent.js`.
KEPT_FOR = timedelta(days=30)

_TABLE = Table(
    "choice_time",
    Base.metadata,
    Column("subject", String, primary_key=True),
    Column("milliseconds", BigInteger, nullable=False),
)
# The same on both databases. A time in the future was noted before the clock was set back.
_NOTE = text(
    "INSERT INTO choice_time (subject, milliseconds) VALUES (:subject, :chosen) "
    "ON CONFLICT (subject) DO UPDATE SET milliseconds = :chosen "
    "WHERE choice_time.milliseconds <= :chosen OR choice_time.milliseconds > :now"
).execution_options(preserve_rowcount=True)


def in_milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def note_if_newest(db: Session, subject: str, chosen: int | None) -> bool:
    """Note a choice's time, in milliseconds or None for now. Returns False if its subject has a later choice."""
    present = in_milliseconds(now())
    chosen = present if chosen is None else max(min(chosen, present), 0)
    noted = db.connection().execute(_NOTE, {"subject": subject, "chosen": chosen, "now": present}).rowcount
    # One in a thousand also clears the old ones away.
    if present % 1000 == 0:
        old = _TABLE.c.milliseconds < in_milliseconds(now() - KEPT_FOR)
        db.execute(delete(_TABLE).where(old))
    return bool(noted)


def has_arrived(db: Session, subject: str, chosen: int) -> bool:
    """Whether the choice made at this time was stored, or a later one."""
    latest = db.scalar(select(_TABLE.c.milliseconds).where(_TABLE.c.subject == subject))
    return latest is not None and latest >= chosen
