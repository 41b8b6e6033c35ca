"""Runs, and what is answered in them. The database calls a run a round, as trainees do."""

import re
from datetime import datetime
from typing import Self

from sqlalchemy import JSON, ForeignKey, Index, String, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ....drills.hands.conduct import Conduct, conduct_in_words
from ....drills.hands.turn import Place
from ....drills.question import Question
from ....drills.selection import Selection
from ....drills.situation import Answer
from ....drills.skills import ASKED_SKILLS
from ....formats.text import Raw
from ....i18n import Translator
from .assignments import Allowance, Assignment
from .base import Base, Numbered, new_token, now
from .people import Enrolment, Person
from .sets import Item
from .values import (
    BOX_PLACE,
    CHANGE,
    PRACTICE_REASON,
    RUN_SETTINGS,
    AsJson,
    Override,
    PracticeReason,
    Reopening,
    RunSettings,
)

_CLOSING_QUESTION = re.compile(r"(?<=\.) [^.\d]+\?$")


class Run(Numbered):
    """One person's way through some items: their own practice, or an attempt at an assignment."""

    __tablename__ = "round"
    __table_args__ = (UniqueConstraint("assignment_id", "person_id", "number"),)

    token: Mapped[str] = mapped_column(unique=True, default=new_token)
    person_id: Mapped[int] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"), index=True)
    # A key of `runs.modes.MODES`.
    mode_id: Mapped[str] = mapped_column("mode", server_default="drill")
    settings: Mapped[RunSettings | None] = mapped_column("selection", RUN_SETTINGS)
    # What its person's room dealt when it was started, to tell what they chose from what they were given.
    usual: Mapped[Selection | None] = mapped_column(AsJson(Selection.as_data, Selection.from_data), deferred=True)
    length: Mapped[int]

    # An attempt has all three, and its number counts from 1. A live run has the enrolment alone.
    assignment_id: Mapped[int | None] = mapped_column(ForeignKey("assignment.id"))
    enrolment_id: Mapped[int | None] = mapped_column(ForeignKey("enrolment.id", ondelete="CASCADE"), index=True)
    number: Mapped[int | None]

    started_at: Mapped[datetime] = mapped_column(default=now)
    # A deadline of its own. Without one an attempt follows its assignment; see `runs.clock`.
    ends_at: Mapped[datetime | None]
    submitted_at: Mapped[datetime | None]
    # Time that does not count against it: pauses, and the wait before it was reopened.
    idle_seconds: Mapped[float] = mapped_column(server_default="0")
    # The question on an exam's screen, and since when.
    current_position: Mapped[int] = mapped_column("at", server_default="1")
    current_since: Mapped[datetime | None] = mapped_column("at_since")

    person: Mapped[Person] = relationship()
    assignment: Mapped[Assignment | None] = relationship()
    enrolment: Mapped[Enrolment | None] = relationship()
    allowance: Mapped[Allowance | None] = relationship(
        primaryjoin="and_(foreign(Run.assignment_id) == Allowance.assignment_id,"
        " foreign(Run.enrolment_id) == Allowance.enrolment_id)",
        lazy="joined",
        viewonly=True,
    )


class Slot(Base):
    """A place in a run, from 1. An item with several steps takes a slot for each.

    A slip in the box is given one past the run's length.
    """

    run_id: Mapped[int] = mapped_column("round_id", ForeignKey("round.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[int] = mapped_column(ForeignKey("item.id"), index=True)
    step: Mapped[int] = mapped_column(default=0)
    entry_id: Mapped[int | None] = mapped_column(ForeignKey("entry.id", ondelete="SET NULL"), index=True)
    shown_at: Mapped[datetime | None]
    # When it was last loaded again while still open, which restarts the browser's own count.
    reloaded_at: Mapped[datetime | None]
    # The most that was told before the answer: a value of `drills.hints.Help`.
    help: Mapped[int] = mapped_column(server_default="0")
    # An instructor's mark, which leaves the answer's own as it was.
    override: Mapped[bool | None]
    reason: Mapped[PracticeReason | None] = mapped_column("why", PRACTICE_REASON)
    # In the box: what the dealer did that its answer stands for, and at which seat.
    conduct: Mapped[Conduct | None] = mapped_column(String)
    conduct_seat: Mapped[int | None]

    item: Mapped[Item] = relationship()
    answer: Mapped["StoredAnswer | None"] = relationship(
        primaryjoin="and_(Slot.run_id == foreign(StoredAnswer.run_id),"
        " Slot.position == foreign(StoredAnswer.position))",
        viewonly=True,
    )

    @property
    def question(self) -> Question:
        return self.item.question(self.step)

    def what_was_done(self, _: Translator) -> str:
        """A wrong move in the box, in words. Empty for any other answer."""
        return conduct_in_words(self.conduct, self.conduct_seat, _)

    def what_happened(self, _: Translator) -> str:
        """Its prompt, less a closing question that names no seat or amount: in the box, nobody asked."""
        return _CLOSING_QUESTION.sub("", self.question.prompt(_))

    @property
    def span(self) -> range:
        """The positions that its item takes."""
        return range(self.position - self.step, self.position - self.step + self.item.length)


class StoredAnswer(Base):
    """What was answered in a slot. Its key is the slot's, so that no slot can count twice."""

    __tablename__ = "answer"
    __table_args__ = (Index(None, "person_id", "answered_at"),)

    run_id: Mapped[int] = mapped_column("round_id", ForeignKey("round.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"))
    item_id: Mapped[int] = mapped_column(ForeignKey("item.id"), index=True)
    step: Mapped[int]
    # Copied from the snapshot, so that reports need not open it.
    skill: Mapped[str]
    game: Mapped[str]
    rulebook: Mapped[str]
    level: Mapped[int]
    traps_contained: Mapped[list[str]] = mapped_column(JSON)
    # Of one of the house's questions.
    topic: Mapped[str | None]
    # What its target time grows with.
    players_in: Mapped[int] = mapped_column(server_default="2")
    pots: Mapped[int] = mapped_column(server_default="1")

    given_json: Mapped[Raw] = mapped_column("given", JSON)
    # The grader's verdict, which a helped answer never earns. `runs.marks` has the mark, after voids and overrides.
    correct: Mapped[bool]
    traps_matched: Mapped[list[str]] = mapped_column(JSON)
    # Selected in an exam but not confirmed. It counts all the same.
    draft: Mapped[bool] = mapped_column(server_default=false())
    milliseconds: Mapped[int]
    answered_at: Mapped[datetime] = mapped_column(default=now)

    @property
    def given(self) -> Answer:
        return ASKED_SKILLS[self.skill].kind.from_json(self.given_json)


class BoxHand(Base):
    """A whole hand of a run, as far as it has been dealt in the box."""

    run_id: Mapped[int] = mapped_column("round_id", ForeignKey("round.id", ondelete="CASCADE"), primary_key=True)
    # Of its first slot.
    position: Mapped[int] = mapped_column(primary_key=True)
    place: Mapped[Place] = mapped_column(BOX_PLACE)
    finished: Mapped[bool]
    # The slot of a mistake that the last move made, and the slots that were added for its slips.
    explaining: Mapped[int | None]
    slips: Mapped[list[int]] = mapped_column(JSON)
    moved_at: Mapped[datetime]
    # The dealer's own time, and the part of it that goes to the answer being made.
    milliseconds: Mapped[int]
    unspent_milliseconds: Mapped[int]

    @classmethod
    def begun(cls, run_id: int, position: int, place: Place, finished: bool) -> Self:
        times = {"moved_at": now(), "milliseconds": 0, "unspent_milliseconds": 0}
        return cls(run_id=run_id, position=position, place=place, finished=finished, slips=[], **times)


class Amendment(Numbered):
    """What an instructor changed in an attempt, with what stood before. It is never changed itself."""

    run_id: Mapped[int] = mapped_column("round_id", ForeignKey("round.id", ondelete="CASCADE"), index=True)
    # The slot whose mark was overridden; None when the attempt was reopened.
    position: Mapped[int | None]
    instructor: Mapped[str]
    note: Mapped[str]
    change: Mapped[Override | Reopening] = mapped_column("before", CHANGE)
    at: Mapped[datetime] = mapped_column(default=now)
