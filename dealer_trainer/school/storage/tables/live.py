"""Live rounds: their questions, and the phones that answer them."""

from datetime import datetime

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ....formats.text import Raw
from .base import Base, Numbered, now
from .people import Classroom, Enrolment
from .runs import Run
from .sets import Item


class LiveRound(Numbered):
    """A set on the projector. With a class, its phones answer; without one, it is its host's alone."""

    classroom_id: Mapped[int | None] = mapped_column(ForeignKey("classroom.id", ondelete="CASCADE"), index=True)
    host_id: Mapped[int | None] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"), index=True)
    set_id: Mapped[int | None] = mapped_column(ForeignKey("drill_set.id", ondelete="SET NULL"), index=True)
    title: Mapped[str]
    countdown_seconds: Mapped[int | None]
    top_five: Mapped[bool] = mapped_column(default=False)
    length: Mapped[int]
    # The question on the projector, from 1; 0 while phones are joining.
    position: Mapped[int] = mapped_column(default=0)
    revealed: Mapped[bool] = mapped_column(default=False)
    ended: Mapped[bool] = mapped_column(default=False)
    # Each step adds one. Phones poll for it.
    version: Mapped[int] = mapped_column(default=1)
    moved_at: Mapped[datetime] = mapped_column(default=now)

    classroom: Mapped[Classroom | None] = relationship()

    @property
    def is_asking(self) -> bool:
        return self.position > 0 and not self.revealed and not self.ended


class LiveQuestion(Numbered):
    live_id: Mapped[int] = mapped_column(ForeignKey("live_round.id", ondelete="CASCADE"), index=True)
    position: Mapped[int]
    item_id: Mapped[int] = mapped_column(ForeignKey("item.id"), index=True)

    item: Mapped[Item] = relationship(lazy="joined", innerjoin=True)


class LivePlace(Base):
    """A trainee in a live round.

    Their answer waits here ungraded until the reveal moves it into their run, so no page or export can give it away.
    """

    live_id: Mapped[int] = mapped_column(ForeignKey("live_round.id", ondelete="CASCADE"), primary_key=True)
    enrolment_id: Mapped[int] = mapped_column(
        ForeignKey("enrolment.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    waiting_answer: Mapped[Raw] = mapped_column(JSON(none_as_null=True), nullable=True)
    milliseconds: Mapped[int] = mapped_column(default=0)
    run_id: Mapped[int | None] = mapped_column("round_id", ForeignKey("round.id", ondelete="SET NULL"), index=True)

    enrolment: Mapped[Enrolment] = relationship()
    run: Mapped[Run | None] = relationship()
