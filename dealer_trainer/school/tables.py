"""The tables. A change here needs a migration in `migrations/versions`."""

import secrets
from datetime import UTC, datetime
from typing import Any, ClassVar

from sqlalchemy import JSON, DateTime, Dialect, ForeignKey, Index, MetaData, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship


def now() -> datetime:
    return datetime.now(UTC)


def new_token() -> str:
    """For addresses and cookies: it cannot be guessed, and says nothing."""
    return secrets.token_urlsafe(12)


class Moment(TypeDecorator[datetime]):
    """Kept as naive UTC, because SQLite has no time zones."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    # SQLite can alter only constraints that have names.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {datetime: Moment}


class Person(Base):
    __tablename__ = "person"

    id: Mapped[int] = mapped_column(primary_key=True)
    # What the cookie holds.
    token: Mapped[str] = mapped_column(unique=True, default=new_token)
    created_at: Mapped[datetime] = mapped_column(default=now)


class Item(Base):
    """One or more steps on one hand, each a question's snapshot. It is never changed."""

    __tablename__ = "item"

    id: Mapped[int] = mapped_column(primary_key=True)
    # Anyone with the link may open it.
    link: Mapped[str | None] = mapped_column(unique=True)
    steps: Mapped[list[dict[str, Any]]] = mapped_column(JSON)


class Round(Base):
    """One person's run through some items."""

    __tablename__ = "round"

    id: Mapped[int] = mapped_column(primary_key=True)
    token: Mapped[str] = mapped_column(unique=True, default=new_token)
    person_id: Mapped[int] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"), index=True)
    # What was asked for, to deal another like it.
    selection: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    length: Mapped[int]
    started_at: Mapped[datetime] = mapped_column(default=now)


class Slot(Base):
    """A place in a round, from 1. An item with several steps takes a slot for each."""

    __tablename__ = "slot"

    round_id: Mapped[int] = mapped_column(ForeignKey("round.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[int] = mapped_column(ForeignKey("item.id"), index=True)
    step: Mapped[int] = mapped_column(default=0)
    shown_at: Mapped[datetime | None]

    item: Mapped[Item] = relationship(lazy="joined", innerjoin=True)


class StoredAnswer(Base):
    """Its key is its slot's, so that no slot can count twice."""

    __tablename__ = "answer"
    __table_args__ = (Index(None, "person_id", "answered_at"),)

    round_id: Mapped[int] = mapped_column(ForeignKey("round.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"))
    item_id: Mapped[int] = mapped_column(ForeignKey("item.id"), index=True)
    step: Mapped[int]
    # Copied from the snapshot, so that reports need not open it.
    skill: Mapped[str]
    game: Mapped[str]
    rulebook: Mapped[str]
    level: Mapped[int]
    given: Mapped[Any] = mapped_column(JSON)
    correct: Mapped[bool]
    traps_contained: Mapped[list[str]] = mapped_column(JSON)
    traps_matched: Mapped[list[str]] = mapped_column(JSON)
    milliseconds: Mapped[int]
    answered_at: Mapped[datetime] = mapped_column(default=now)
