"""What is assigned, and on which terms."""

from datetime import datetime

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import NEVER_REUSE_IDS, Base, now
from .people import Classroom
from .sets import DrillSet

# As a number of attempts.
NO_LIMIT = 0


class Assignment(Base):
    __tablename__ = "assignment"
    __table_args__ = NEVER_REUSE_IDS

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

    classroom: Mapped[Classroom] = relationship()
    drill_set: Mapped[DrillSet] = relationship()

    @property
    def is_ahead(self) -> bool:
        """Whether it has yet to open."""
        return self.opens_at is not None and self.opens_at > now()


class Allowance(Base):
    """Extra time or attempts for one trainee."""

    __tablename__ = "allowance"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignment.id", ondelete="CASCADE"), primary_key=True)
    enrolment_id: Mapped[int] = mapped_column(ForeignKey("enrolment.id", ondelete="CASCADE"), primary_key=True)
    minutes: Mapped[int]
    attempts: Mapped[int]


class VoidedEntry(Base):
    """A question that counts for nobody in one assignment."""

    __tablename__ = "voided_entry"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignment.id", ondelete="CASCADE"), primary_key=True)
    entry_id: Mapped[int] = mapped_column(ForeignKey("entry.id", ondelete="CASCADE"), primary_key=True)
