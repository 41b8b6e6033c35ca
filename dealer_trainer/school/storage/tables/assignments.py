"""What is assigned, and on which terms."""

from datetime import date, datetime, timedelta
from typing import Literal

from sqlalchemy import ForeignKey, String, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Base, Numbered, now
from .people import Classroom
from .sets import DrillSet

# As a number of attempts.
NO_LIMIT = 0
# Whether an instructor lets trainees start an exam. One that is "waiting" has not been opened yet.
Admission = Literal["waiting", "open", "closed"]


class Assignment(Numbered):
    classroom_id: Mapped[int] = mapped_column(ForeignKey("classroom.id"), index=True)
    set_id: Mapped[int] = mapped_column(ForeignKey("drill_set.id"), index=True)
    title: Mapped[str]
    exam: Mapped[bool]
    own_deals: Mapped[bool]
    opens_at: Mapped[datetime | None]
    due_at: Mapped[datetime | None]
    # The day that it belongs to, by which a class's work is listed.
    set_on: Mapped[date]
    # In a course: the first day on which it is late, though it can still be done. It outlasts its day's removal.
    late_from: Mapped[date | None]
    # None leaves it to `opens_at`.
    admission: Mapped[Admission | None] = mapped_column(String)
    # When it was last closed by hand.
    closed_at: Mapped[datetime | None]
    minutes: Mapped[int | None]
    attempts: Mapped[int]
    # Else the last attempt counts.
    keep_best: Mapped[bool]
    pass_mark: Mapped[int]
    released: Mapped[bool] = mapped_column(default=False)
    paused_at: Mapped[datetime | None]
    # Whether an attempt under way closes the ruling desk to everyone. None: it does if there is a time limit.
    closes_desk: Mapped[bool | None]

    classroom: Mapped[Classroom] = relationship()
    drill_set: Mapped[DrillSet] = relationship()

    @property
    def is_ahead(self) -> bool:
        """Whether it has yet to open."""
        if self.admission:
            return self.admission == "waiting"
        return self.opens_at is not None and self.opens_at > now()

    @property
    def is_open(self) -> bool:
        return not self.is_ahead and self.admission != "closed"

    @property
    def first_late_day(self) -> date | None:
        """When a course's work becomes late. What was put off until after its day still has the day that it opens."""
        if self.late_from is None or self.opens_at is None:
            return self.late_from
        return max(self.late_from, self.opens_at.astimezone(self.classroom.zone).date() + timedelta(days=1))

    @property
    def keeps_desk_closed(self) -> bool:
        """Whether the ruling desk is closed to all but instructors while this is being sat."""
        wanted = bool(self.minutes) if self.closes_desk is None else self.closes_desk
        return self.exam and wanted


class Allowance(Base):
    """Extra time or attempts for one trainee, or their excuse from the work."""

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignment.id", ondelete="CASCADE"), primary_key=True)
    enrolment_id: Mapped[int] = mapped_column(ForeignKey("enrolment.id", ondelete="CASCADE"), primary_key=True)
    minutes: Mapped[int]
    attempts: Mapped[int]
    excused: Mapped[bool] = mapped_column(server_default=false())


class VoidedEntry(Base):
    """A question that counts for nobody in one assignment."""

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignment.id", ondelete="CASCADE"), primary_key=True)
    entry_id: Mapped[int] = mapped_column(ForeignKey("entry.id", ondelete="CASCADE"), primary_key=True)
