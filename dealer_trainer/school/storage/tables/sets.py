"""Stored questions, the sets that they make up, and an instructor's own questions and rulebooks."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Self

from sqlalchemy import JSON, ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ....cardroom.room import USUAL_ROOM, Room
from ....drills.hands.whole_hand import WholeHand
from ....drills.house import house_question
from ....drills.house.facts import HouseFacts
from ....drills.question import Question
from ....drills.skills import ASKED_SKILLS
from ....drills.snapshots import from_snapshot, snapshot
from ....engine import BettingStructure, Hand, Rulebook
from ....errors import Refusal
from ....formats.phh import read_hand, write_hand
from ....formats.rulebooks import rulebook_from, rulebook_in_full
from ....formats.text import Raw
from ....i18n import N_
from .base import Numbered
from .values import HOUSE_FACTS, LESSON_IDS, MONEY, RULEBOOK, STAKES


# A class sits the same questions, and each is shown and then graded.
@lru_cache(maxsize=512)
def _question_from(snapshot_text: str) -> Question:
    return from_snapshot(json.loads(snapshot_text))


class HouseQuestion(Numbered):
    """A question that an instructor wrote, as it now stands. Sets and runs hold items that were made from it."""

    owner_id: Mapped[int] = mapped_column(ForeignKey("person.id"), index=True)
    facts: Mapped[HouseFacts] = mapped_column(HOUSE_FACTS)
    # One that has been asked is only marked, so that its key can still be corrected.
    deleted: Mapped[bool] = mapped_column(default=False)

    def item(self, facts: HouseFacts | None = None) -> "Item":
        """A new item of it; or of these facts, which are it in another order or an earlier wording."""
        return Item.of_house(facts or self.facts, self.id)


class Item(Numbered):
    """One question, or the steps of one whole hand, as it was dealt.

    Reading a snapshot replays its hand, so each is read only when it is asked for.
    """

    # Made when it is first asked for. Anyone with it may open the item, which is then never deleted.
    link: Mapped[str | None] = mapped_column(unique=True)
    snapshots: Mapped[list[Raw]] = mapped_column("steps", JSON)
    # For a whole hand: all of it, to its last action.
    whole: Mapped[Raw] = mapped_column(JSON(none_as_null=True), nullable=True)
    # It has been in a live round, or drilled by a set's public link, so trainees may know its answer.
    shown_openly: Mapped[bool] = mapped_column("drilled_by_link", server_default=false())
    # For the sets that begin with it: a sheet's code, and the one that it may already be printed with, which stands.
    printed_codes: Mapped[dict[str, str] | None] = mapped_column(JSON(none_as_null=True))
    # What it was made from, if it is one of the house's questions.
    house_question_id: Mapped[int | None] = mapped_column(ForeignKey("house_question.id"), index=True)

    @classmethod
    def of(cls, question: Question) -> Self:
        return cls(snapshots=[snapshot(question)])

    @classmethod
    def of_house(cls, facts: HouseFacts, question_id: int | None) -> Self:
        return cls(snapshots=[snapshot(house_question(facts))], house_question_id=question_id)

    @classmethod
    def of_hand(cls, whole: WholeHand) -> Self:
        rules = rulebook_in_full(whole.hand.table.rules)
        stored = {"phh": write_hand(whole.hand), "rules": rules, "wish": whole.hand_kind}
        return cls(snapshots=[snapshot(question) for question in whole.steps], whole=stored)

    def alone(self, step: int = 0) -> "Item":
        """A new item of one of its questions."""
        return Item(snapshots=[self.snapshots[step]], house_question_id=self.house_question_id)

    @property
    def house_facts(self) -> HouseFacts | None:
        """None for any question that was dealt."""
        return self.question().situation if ASKED_SKILLS[self.skill_id()].is_written else None

    def question(self, step: int = 0) -> Question:
        return _question_from(json.dumps(self.snapshots[step]))

    def skill_id(self, step: int = 0) -> str:
        return str(self.snapshots[step]["skill"])

    @property
    def questions(self) -> list[Question]:
        return [self.question(step) for step in range(self.length)]

    @property
    def length(self) -> int:
        return len(self.snapshots)

    @property
    def rules(self) -> Rulebook:
        return rulebook_from(self.snapshots[0]["rules"])

    @property
    def can_be_replayed(self) -> bool:
        """Whether it has a hand that was dealt. The past of a spot from the desk is made up."""
        return "phh" in self.snapshots[0] and "spot" not in self.snapshots[0]

    @property
    def hand(self) -> Hand:
        """A whole hand to its end, or a question's up to its moment. One with none is refused."""
        if not self.can_be_replayed:
            raise Refusal(N_("This question has no hand to replay."))
        return read_hand((self.whole or self.snapshots[0])["phh"], self.rules)

    @property
    def hand_kind(self) -> str:
        return str(self.whole["wish"] or "any")


class HouseRulebook(Numbered):
    owner_id: Mapped[int] = mapped_column(ForeignKey("person.id"), index=True)
    rules: Mapped[Rulebook] = mapped_column(RULEBOOK)


class DrillSet(Numbered):
    owner_id: Mapped[int] = mapped_column(ForeignKey("person.id"), index=True)
    title: Mapped[str]
    # What new questions are dealt with. None lets stakes or table size vary.
    rules: Mapped[Rulebook] = mapped_column(RULEBOOK)
    stakes: Mapped[BettingStructure | None] = mapped_column(STAKES)
    players: Mapped[int | None]
    money: Mapped[Room] = mapped_column("house", MONEY, default=USUAL_ROOM, server_default="{}")
    # If it names any, fresh deals of its questions keep to what these teach.
    lessons: Mapped[tuple[str, ...]] = mapped_column(LESSON_IDS, default=(), server_default="[]")
    # Anyone with the link may drill it.
    link: Mapped[str | None] = mapped_column(unique=True)
    # It was dealt for one class's day, is reached from that day, and goes with it.
    of_course: Mapped[bool] = mapped_column(default=False, server_default=false())

    @property
    def room(self) -> Room:
        """The room that its new questions are dealt in. Each section chooses its own games."""
        room = replace(self.money, rules=self.rules, only_stakes=self.stakes, players=self.players)
        return room.with_the_games_of_its_tables()

    @room.setter
    def room(self, room: Room) -> None:
        self.rules = room.rules
        self.money = room.money
        self.stakes = room.only_stakes
        self.players = room.players


class Entry(Numbered):
    """An item's place in a set."""

    set_id: Mapped[int] = mapped_column(ForeignKey("drill_set.id", ondelete="CASCADE"), index=True)
    place: Mapped[int]
    item_id: Mapped[int] = mapped_column(ForeignKey("item.id"), index=True)
    # A hand-picked question is the same for everyone.
    picked: Mapped[bool] = mapped_column(default=False)

    item: Mapped[Item] = relationship()
    paper_deals: Mapped[list["Deal"]] = relationship(
        primaryjoin="and_(Deal.entry_id == Entry.id, Deal.letter.is_not(None))", order_by="Deal.letter"
    )


class Deal(Numbered):
    """An entry dealt afresh: for a paper version's `letter`, or for an attempt's `number` at an assignment."""

    entry_id: Mapped[int] = mapped_column(ForeignKey("entry.id", ondelete="CASCADE"), index=True)
    item_id: Mapped[int] = mapped_column(ForeignKey("item.id"), index=True)
    letter: Mapped[str | None]
    assignment_id: Mapped[int | None] = mapped_column(ForeignKey("assignment.id", ondelete="CASCADE"), index=True)
    number: Mapped[int | None]
    # None for a retake that the whole class shares.
    enrolment_id: Mapped[int | None] = mapped_column(ForeignKey("enrolment.id", ondelete="CASCADE"), index=True)

    item: Mapped[Item] = relationship()
