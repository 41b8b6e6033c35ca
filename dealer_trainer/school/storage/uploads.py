"""Uploads that are kept for a while, so that the pages on them have addresses and survive Back and a reload."""

import json
import zlib
from datetime import datetime, timedelta

from sqlalchemy import ForeignKey, delete
from sqlalchemy.orm import Mapped, Session, mapped_column

from ...errors import Refusal
from ...formats.text import Raw
from ...i18n import N_
from .tables import Base, new_token, now

MOST_PACKED_BYTES = 1_000_000


class Upload(Base):
    token: Mapped[str] = mapped_column(primary_key=True, default=new_token)
    # A roster's class, or the instructor who sent some questions. Hands belong to whoever has their address.
    classroom_id: Mapped[int | None] = mapped_column(ForeignKey("classroom.id", ondelete="CASCADE"))
    owner_id: Mapped[int | None] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"), index=True)
    content: Mapped[bytes]
    expires_at: Mapped[datetime] = mapped_column(index=True)


def keep(
    db: Session, content: Raw, life: timedelta, classroom_id: int | None = None, owner_id: int | None = None
) -> str:
    """Store what was read from an upload, and return its token. Each clears the expired ones away."""
    if len(packed := zlib.compress(json.dumps(content).encode())) > MOST_PACKED_BYTES:
        raise Refusal(N_("That is too much to look through at once. Send it in parts."))
    db.execute(delete(Upload).where(Upload.expires_at < now()))
    db.add(
        Upload(
            token=(token := new_token()),
            classroom_id=classroom_id,
            owner_id=owner_id,
            content=packed,
            expires_at=now() + life,
        )
    )
    return token


def find(db: Session, token: str, classroom_id: int | None = None, owner_id: int | None = None) -> Raw:
    """What was kept under a token, or None."""
    kept = db.get(Upload, token)
    if kept is None or (kept.classroom_id, kept.owner_id) != (classroom_id, owner_id) or kept.expires_at < now():
        return None
    return json.loads(zlib.decompress(kept.content))


def discard(db: Session, classroom_id: int, token: str | None = None) -> None:
    """Delete one of a class's uploads, or all."""
    db.execute(delete(Upload).where(Upload.classroom_id == classroom_id, *([Upload.token == token] if token else [])))
