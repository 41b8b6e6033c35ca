"""People, their classes, and what guards their accounts."""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import JSON, ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Base, new_token, now

Role = Literal["guest", "trainee", "instructor"]


class Classroom(Base):
    __tablename__ = "classroom"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    code: Mapped[str] = mapped_column(unique=True)
    rules: Mapped[dict[str, Any]] = mapped_column(JSON)
    games: Mapped[list[str]] = mapped_column(JSON)
    time_zone: Mapped[str]
    joining_open: Mapped[bool] = mapped_column(default=True)
    # The address that its QR codes hold, if the instructor has picked one.
    address: Mapped[str | None]
    # Its own target times, for the skills in which they differ from ours.
    targets: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))


class Person(Base):
    __tablename__ = "person"

    id: Mapped[int] = mapped_column(primary_key=True)
    # What the cookie holds. Changing it signs the person out everywhere.
    token: Mapped[str] = mapped_column(unique=True, default=new_token)
    created_at: Mapped[datetime] = mapped_column(default=now)
    role: Mapped[Role] = mapped_column(String, server_default="guest")
    name: Mapped[str] = mapped_column(server_default="")
    # The folded name within its class, or among instructors; None for those who cannot sign in.
    login: Mapped[str | None] = mapped_column(unique=True)
    password_hash: Mapped[str | None]
    # The one-time code with which a trainee sets a password.
    slip: Mapped[str | None] = mapped_column(unique=True)
    classroom_id: Mapped[int | None] = mapped_column(ForeignKey("classroom.id"), index=True)
    removed_at: Mapped[datetime | None]
    # When a guest last started a round.
    active_at: Mapped[datetime | None] = mapped_column(index=True)
    # A `Learner`: worked out from their answers, and kept only so as not to read them all again.
    learner: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True), deferred=True)

    classroom: Mapped[Classroom | None] = relationship()


class Teaching(Base):
    __tablename__ = "teaching"

    classroom_id: Mapped[int] = mapped_column(ForeignKey("classroom.id", ondelete="CASCADE"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"), primary_key=True)


class Invitation(Base):
    """A one-time link that creates an instructor. Only its hash is kept."""

    __tablename__ = "invitation"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    # Printed at start, and good only while there is no instructor.
    first: Mapped[bool]
    expires_at: Mapped[datetime]


class Failure(Base):
    """A wrong password or code, or a guest's round, kept where every server process can count it."""

    __tablename__ = "failure"

    id: Mapped[int] = mapped_column(primary_key=True)
    subject: Mapped[str] = mapped_column(index=True)
    at: Mapped[datetime] = mapped_column(default=now)
