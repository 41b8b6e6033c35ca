"""The days of a person's own plan that they have begun. Those to come are worked out afresh each time."""

from datetime import date

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .base import Numbered
from .runs import Run


class PlanDay(Numbered):
    person_id: Mapped[int] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"), index=True)
    # A quick learner may begin several on one date.
    held_on: Mapped[date]
    lessons: Mapped[list[str]] = mapped_column(JSON)
    questions: Mapped[int]
    hands: Mapped[int]
    # Whether those hands are a mock audition.
    audition: Mapped[bool]
    practice_id: Mapped[int | None] = mapped_column(ForeignKey("round.id", ondelete="SET NULL"), index=True)
    box_id: Mapped[int | None] = mapped_column(ForeignKey("round.id", ondelete="SET NULL"), index=True)

    practice: Mapped[Run | None] = relationship(foreign_keys=practice_id, lazy="joined")
    box: Mapped[Run | None] = relationship(foreign_keys=box_id, lazy="joined")
