"""Stored questions, the sets that they make up, and house rulebooks."""

from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Base


class Item(Base):
    """One or more steps on one hand, each a question's snapshot. It is never changed."""

    __tablename__ = "item"

    id: Mapped[int] = mapped_column(primary_key=True)
    # Anyone with the link may open it.
    link: Mapped[str | None] = mapped_column(unique=True)
    steps: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    # For a whole hand: all of it, to its last action.
    whole: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))


class HouseRulebook(Base):
    __tablename__ = "house_rulebook"

    id: Mapped[int] = mapped_column(primary_key=True)
    owner_id: Mapped[int] = mapped_column(ForeignKey("person.id"), index=True)
    rules: Mapped[dict[str, Any]] = mapped_column(JSON)


class DrillSet(Base):
    __tablename__ = "drill_set"

    id: Mapped[int] = mapped_column(primary_key=True)
    owner_id: Mapped[int] = mapped_column(ForeignKey("person.id"), index=True)
    title: Mapped[str]
    # What new questions are dealt with. None lets stakes or table size vary.
    rules: Mapped[dict[str, Any]] = mapped_column(JSON)
    stakes: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    players: Mapped[int | None]
    # Anyone with the link may drill it.
    link: Mapped[str | None] = mapped_column(unique=True)
    attempted: Mapped[bool] = mapped_column(default=False)


class Entry(Base):
    """An item's place in a set."""

    __tablename__ = "entry"

    id: Mapped[int] = mapped_column(primary_key=True)
    set_id: Mapped[int] = mapped_column(ForeignKey("drill_set.id", ondelete="CASCADE"), index=True)
    place: Mapped[int]
    item_id: Mapped[int] = mapped_column(ForeignKey("item.id"), index=True)
    # A hand-picked question is the same for everyone.
    picked: Mapped[bool] = mapped_column(default=False)

    item: Mapped[Item] = relationship()


class Deal(Base):
    """An entry dealt afresh: for one trainee's attempt, for a retake, or for a paper version."""

    __tablename__ = "deal"

    variant: Mapped[str] = mapped_column(primary_key=True)
    entry_id: Mapped[int] = mapped_column(ForeignKey("entry.id", ondelete="CASCADE"), primary_key=True, index=True)
    item_id: Mapped[int] = mapped_column(ForeignKey("item.id"), index=True)

    item: Mapped[Item] = relationship()
