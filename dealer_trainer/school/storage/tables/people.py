"""People, their classes, and what guards their accounts."""

from dataclasses import replace
from datetime import date, datetime
from typing import Literal
from zoneinfo import ZoneInfo

from sqlalchemy import JSON, ForeignKey, Index, String, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ....cardroom.room import USUAL_ROOM, Room
from ....drills.skill import TargetTime
from ....engine import Rulebook
from ....formats.text import Raw
from .base import Base, Numbered, new_token, now
from .values import (
    ABSENCES,
    CHECKLIST,
    GOAL,
    MONEY,
    RULEBOOK,
    TARGET_TIMES,
    TOPICS,
    WEIGHTS,
    Absence,
    Checklist,
    Goal,
    Weights,
)

Role = Literal["guest", "trainee", "instructor"]


class Person(Numbered):
    __table_args__ = (UniqueConstraint("role", "login"),)

    created_at: Mapped[datetime] = mapped_column(default=now)
    role: Mapped[Role] = mapped_column(String, server_default="guest")
    name: Mapped[str] = mapped_column(server_default="")
    # The folded name that signs in without a class code. Guests and those who began in a class have none.
    login: Mapped[str | None]
    password_hash: Mapped[str | None]
    # A slip that has outlived their place in the class that gave it, and still sets their password.
    slip: Mapped[str | None] = mapped_column(index=True, unique=True)
    # Their own room and time zone. None follows the server's room, or the class's time zone.
    rules: Mapped[Rulebook | None] = mapped_column(RULEBOOK)
    games: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))
    money: Mapped[Room | None] = mapped_column("house", MONEY)
    time_zone: Mapped[str | None]
    # What `progress.past_answers` has worked out from their answers, kept only to save doing so again.
    learner: Mapped[Raw] = mapped_column(JSON(none_as_null=True), nullable=True, deferred=True)

    # Their own target times, as a class has them; and None until they have made a plan.
    targets: Mapped[dict[str, TargetTime] | None] = mapped_column(TARGET_TIMES)
    goal: Mapped[Goal | None] = mapped_column(GOAL)
    # The units and lessons that they may skip; None until they have begun a placement, or passed it over.
    placed_in: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))
    # A guest's alone: when they last started a run, and whose account their practice may move to.
    active_at: Mapped[datetime | None] = mapped_column(index=True)
    offered_to_id: Mapped[int | None] = mapped_column(ForeignKey("person.id", ondelete="SET NULL"), index=True)
    offered_at: Mapped[datetime | None]
    offer_declined: Mapped[bool] = mapped_column(server_default=false())

    enrolments: Mapped[list["Enrolment"]] = relationship(order_by="Enrolment.id", viewonly=True)

    @property
    def current_enrolments(self) -> list["Enrolment"]:
        return [enrolment for enrolment in self.enrolments if not enrolment.removed_at]

    @property
    def can_sign_in(self) -> bool:
        """Whether they have a name to sign in with: their own, or one in a class."""
        return bool(self.login or self.current_enrolments)

    @property
    def enrolment(self) -> "Enrolment | None":
        """Their place in the newest of their classes that is not archived, which their own practice follows."""
        return next((one for one in reversed(self.current_enrolments) if not one.classroom.archived), None)

    @property
    def classroom(self) -> "Classroom | None":
        return place.classroom if (place := self.enrolment) else None


class LessonPlace(Base):
    """How far a person has got in one lesson."""

    person_id: Mapped[int] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"), primary_key=True)
    lesson: Mapped[str] = mapped_column(primary_key=True)
    finished_steps: Mapped[list[int]] = mapped_column(JSON)
    # It stays done, whatever steps another rulebook or a later release adds.
    done: Mapped[bool]
    # The seed of the deal.
    deal: Mapped[int]
    at: Mapped[datetime]


class SignIn(Base):
    """One browser's right to act as a person. Its cookie holds the token."""

    token: Mapped[str] = mapped_column(primary_key=True, default=new_token)
    person_id: Mapped[int] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"), index=True)


class Classroom(Numbered):
    name: Mapped[str]
    code: Mapped[str] = mapped_column(unique=True)
    rules: Mapped[Rulebook] = mapped_column(RULEBOOK)
    games: Mapped[list[str]] = mapped_column(JSON)
    money: Mapped[Room] = mapped_column("house", MONEY, default=USUAL_ROOM, server_default="{}")
    time_zone: Mapped[str]
    joining_open: Mapped[bool] = mapped_column(default=True)
    # The address that its QR codes hold, if the instructor has picked one.
    address: Mapped[str | None]
    # Its own target times, for the skills in which they differ from ours.
    targets: Mapped[dict[str, TargetTime] | None] = mapped_column(TARGET_TIMES)
    # Those of its instructors' topics whose questions come up in its trainees' daily practice.
    review_topics: Mapped[tuple[str, ...]] = mapped_column(TOPICS, default=(), server_default="[]")
    # None until the instructor changes our suggestion.
    checklist: Mapped[Checklist | None] = mapped_column(CHECKLIST)
    weights: Mapped[Weights | None] = mapped_column(WEIGHTS)
    archived_at: Mapped[datetime | None]
    # A deleted class is kept, out of everyone's reach, until it is erased.
    deleted_at: Mapped[datetime | None]
    # None again once erasing has begun.
    restorable_until: Mapped[datetime | None]

    @property
    def archived(self) -> bool:
        return self.archived_at is not None

    @property
    def is_restorable(self) -> bool:
        return self.restorable_until is not None and self.restorable_until > now()

    @property
    def room(self) -> Room:
        return replace(self.money, rules=self.rules, games=tuple(self.games))

    @room.setter
    def room(self, room: Room) -> None:
        self.rules = room.rules
        self.games = list(room.games)
        self.money = room.money

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return now().astimezone(self.zone).date()


class Enrolment(Numbered):
    """A person's place in a class. An instructor's pages call it a trainee."""

    __table_args__ = (UniqueConstraint("person_id", "classroom_id"), UniqueConstraint("classroom_id", "login"))

    person_id: Mapped[int] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"))
    classroom_id: Mapped[int] = mapped_column(ForeignKey("classroom.id"))
    name: Mapped[str]
    # The folded name that signs in with the class's code; None once removed.
    login: Mapped[str | None]
    # The one-time code with which the trainee sets a password.
    slip: Mapped[str | None] = mapped_column(unique=True)
    # The last one that was used, which now leads to signing in.
    used_slip: Mapped[str | None] = mapped_column(index=True)
    # The part of the name to sort by, where a roster showed it.
    surname: Mapped[str | None]
    # What an LMS knows them by. Either may be empty, and no two in a class share one.
    email: Mapped[str] = mapped_column(server_default="")
    id_number: Mapped[str] = mapped_column(server_default="")
    joined_at: Mapped[datetime] = mapped_column(default=now)
    removed_at: Mapped[datetime | None]
    absences: Mapped[tuple[Absence, ...]] = mapped_column(ABSENCES, default=(), server_default="[]")
    excused_table_test: Mapped[bool] = mapped_column(server_default=false())
    # What `reports.board` has worked out from their answers, kept only to save doing so again.
    board_row: Mapped[Raw] = mapped_column(JSON(none_as_null=True), nullable=True, deferred=True)

    person: Mapped[Person] = relationship()
    classroom: Mapped[Classroom] = relationship()

    @property
    def is_kept(self) -> bool:
        """Whether they are in the class, or will be if it is restored."""
        return self.removed_at in (None, self.classroom.deleted_at)

    def come_back(self, away_since: datetime) -> None:
        """Note that they could not do the class's work from then until now."""
        self.absences = (*self.absences, Absence(away_since, now()))

    @property
    def is_whole_account(self) -> bool:
        """Whether its person exists only for this place: no account of their own, and no other class."""
        return not self.person.login and self.person.enrolments == [self]


class Teaching(Base):
    classroom_id: Mapped[int] = mapped_column(ForeignKey("classroom.id", ondelete="CASCADE"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("person.id", ondelete="CASCADE"), primary_key=True)
    # True for one instructor in each class: the one who made it, until they leave it.
    owns: Mapped[bool] = mapped_column(server_default=false())


class Invitation(Base):
    """A one-time link that creates an instructor, by its hash."""

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    # Printed at start, and good only while there is no instructor.
    first: Mapped[bool]
    # The name of the instructor who made it, if that is known.
    made_by: Mapped[str] = mapped_column(server_default="")
    expires_at: Mapped[datetime]


class CountedTry(Numbered):
    """One count toward a limit of `accounts.throttle`, kept where every server process can see it."""

    __tablename__ = "failure"
    __table_args__ = (Index(None, "kind", "subject"),)

    kind: Mapped[str] = mapped_column(server_default="")
    # A network address, or a person's id.
    subject: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=now)


class Installation(Numbered):
    """The installation's one row, written by the migration that makes the table so that no processes race for it."""

    secret: Mapped[str]
    # Whether only members of a class may practise. None, in a school where nothing has decided it, lets anyone.
    members_only: Mapped[bool | None]
