"""What an instructor marks at a real table, and certifies at the end."""

from datetime import date, datetime

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ....engine import Rulebook
from .base import Base, Numbered, now
from .people import Enrolment
from .values import RECORDED_RESULTS, RULEBOOK, RecordedResults


class TableTest(Numbered):
    """One trainee's attempt at the checklist. It keeps the lines that it was started with."""

    enrolment_id: Mapped[int] = mapped_column(ForeignKey("enrolment.id", ondelete="CASCADE"), index=True)
    instructor: Mapped[str]
    started_at: Mapped[datetime] = mapped_column(default=now)
    released: Mapped[bool] = mapped_column(default=False)

    enrolment: Mapped[Enrolment] = relationship()
    lines: Mapped[list["TableTestLine"]] = relationship(
        order_by="TableTestLine.place", cascade="all, delete-orphan", lazy="selectin"
    )


class TableTestLine(Base):
    test_id: Mapped[int] = mapped_column(ForeignKey("table_test.id", ondelete="CASCADE"), primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    look_for: Mapped[str]
    weight: Mapped[int]
    mark: Mapped[int | None]
    note: Mapped[str] = mapped_column(default="")


class CompletionRecord(Base):
    """A record of completion, as it was issued. Its page shows these columns and nothing else."""

    token: Mapped[str] = mapped_column(primary_key=True)
    enrolment_id: Mapped[int] = mapped_column(ForeignKey("enrolment.id", ondelete="CASCADE"), unique=True)
    school: Mapped[str]
    trainee: Mapped[str]
    course: Mapped[str]
    games: Mapped[list[str]] = mapped_column(JSON)
    rules: Mapped[Rulebook] = mapped_column(RULEBOOK)
    results: Mapped[RecordedResults] = mapped_column(RECORDED_RESULTS)
    issued_on: Mapped[date]

    enrolment: Mapped[Enrolment] = relationship()
