"""What is assigned, and what is answered."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Base, new_token, now
from .people import Classroom, Person
from .sets import DrillSet, Item


class Assignment(Base):
    __tablename__ = "assignment"

    id: Mapped[int] = mapped_column(primary_key=True)
    classroom_id: Mapped[int] = mapped_column(ForeignKey("classroom.id"), index=True)
    set_id: Mapped[int] = mapped_column(ForeignKey("drill_set.id"), index=True)
    title: Mapped[str]
    exam: Mapped[bool]
    own_deals: Mapped[bool]
    opens_at: Mapped[datetime | None]
    due_at: Mapped[datetime | None]
    minutes: Mapped[int | None]
    attempts: Mapped[int]
    # Else the last attempt counts.
    keep_best: Mapped[bool]
    pass_mark: Mapped[int]
    released: Mapped[bool] = mapped_column(default=False)
    paused_at: Mapped[datetime | None]
    # The ruling desk is closed to everyone while an attempt is under way.
    closes_desk: Mapped[bool] = mapped_column(server_default=false())
    voided_entries: Mapped[list[int]] = mapped_column(JSON, default=list)

    classroom: Mapped[Classroom] = relationship()
    drill_set: Mapped[DrillSet] = relationship()


class Allowance(Base):
    """Extra time or attempts for one trainee."""

    __tablename__ = "allowance"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignment.id", ondelete="CASCADE"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"), primary_key=True)
    minutes: Mapped[int]
    attempts: Mapped[int]


class Round(Base):
    """One person's run through some items: free practice, or an attempt at an assignment."""

    __tablename__ = "round"
    __table_args__ = (UniqueConstraint("assignment_id", "person_id", "number"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    token: Mapped[str] = mapped_column(unique=True, default=new_token)
    person_id: Mapped[int] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"), index=True)
    # "drill", "hand", "audition", "placement", "today", "sprint" or "retry".
    mode: Mapped[str] = mapped_column(server_default="drill")
    # What was asked for, to deal another like it.
    selection: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    length: Mapped[int]
    started_at: Mapped[datetime] = mapped_column(default=now)
    assignment_id: Mapped[int | None] = mapped_column(ForeignKey("assignment.id"))
    # Which attempt at the assignment, from 1.
    number: Mapped[int | None]
    # An exam gives no feedback as it goes.
    exam: Mapped[bool] = mapped_column(server_default=false())
    ends_at: Mapped[datetime | None]
    submitted_at: Mapped[datetime | None]
    # Time that does not count against it: pauses, and the wait before it was reopened.
    idle_seconds: Mapped[float] = mapped_column(server_default="0")
    # The question on an exam's screen, and since when.
    at: Mapped[int] = mapped_column(server_default="1")
    at_since: Mapped[datetime | None]
    # Kept by `marks.recount` for attempts, so that a gradebook reads no answers.
    answered: Mapped[int] = mapped_column(server_default="0")
    marks: Mapped[int] = mapped_column(server_default="0")
    out_of: Mapped[int] = mapped_column(server_default="0")
    milliseconds: Mapped[int] = mapped_column(server_default="0")

    person: Mapped[Person] = relationship()
    assignment: Mapped[Assignment | None] = relationship()


class Slot(Base):
    """A place in a round, from 1. An item with several steps takes a slot for each."""

    __tablename__ = "slot"

    round_id: Mapped[int] = mapped_column(ForeignKey("round.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[int] = mapped_column(ForeignKey("item.id"), index=True)
    step: Mapped[int] = mapped_column(default=0)
    shown_at: Mapped[datetime | None]
    entry_id: Mapped[int | None] = mapped_column(ForeignKey("entry.id", ondelete="SET NULL"), index=True)
    voided: Mapped[bool] = mapped_column(server_default=false())
    # An instructor's mark, which leaves the answer's own as it was.
    override: Mapped[bool | None]
    # Why today's practice chose it.
    why: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))

    item: Mapped[Item] = relationship(lazy="joined", innerjoin=True)


class StoredAnswer(Base):
    """Its key is its slot's, so that no slot can count twice."""

    __tablename__ = "answer"
    __table_args__ = (Index(None, "person_id", "answered_at"), Index(None, "person_id", "learned"))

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
    target_milliseconds: Mapped[int] = mapped_column(server_default="0")
    # Whether its person's `learner` has taken it in.
    learned: Mapped[bool] = mapped_column(server_default=false())
    answered_at: Mapped[datetime] = mapped_column(default=now)


class Amendment(Base):
    """What an instructor changed in an attempt, with what stood before. It is never changed itself."""

    __tablename__ = "amendment"

    id: Mapped[int] = mapped_column(primary_key=True)
    round_id: Mapped[int] = mapped_column(ForeignKey("round.id", ondelete="CASCADE"), index=True)
    # The slot whose mark was overridden; None when the attempt was reopened.
    position: Mapped[int | None]
    instructor: Mapped[str]
    note: Mapped[str]
    before: Mapped[dict[str, Any]] = mapped_column(JSON)
    at: Mapped[datetime] = mapped_column(default=now)
