"""The values that are kept in JSON columns, and how each becomes JSON."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import partial
from typing import Generic, Literal, NamedTuple, TypeVar

import msgspec
from sqlalchemy import JSON, Dialect, TypeDecorator

from ....drills.hands.turn import Place
from ....drills.house.facts import HouseFacts
from ....drills.selection import Selection
from ....drills.skill import TargetTime
from ....formats.amounts import stakes_data, stakes_from
from ....formats.room_files import money_data, money_from
from ....formats.rulebooks import rulebook_from, rulebook_in_full
from ....formats.text import Raw

Kept = TypeVar("Kept")
Why = Literal["missed", "helped", "slow", "new", "due", "level"]


class AsJson(TypeDecorator[Kept], Generic[Kept]):
    """A column that is a typed value in Python, and JSON in the database."""

    impl = JSON
    cache_ok = True

    def __init__(self, write: Callable[[Kept], Raw], read: Callable[[Raw], Kept]) -> None:
        super().__init__(none_as_null=True)
        self.write = write
        self.read = read

    def process_bind_param(self, value: Kept | None, dialect: Dialect) -> Raw:
        return None if value is None else self.write(value)

    def process_result_value(self, value: Raw, dialect: Dialect) -> Kept | None:
        return None if value is None else self.read(value)


def json_of(kind: type[Kept]) -> AsJson[Kept]:
    """Return the column type for a value whose JSON follows from its annotations."""
    return AsJson(msgspec.to_builtins, partial(msgspec.convert, type=kind))


@dataclass(frozen=True)
class RunSettings:
    """What a run was asked to deal, so that it can go on, or another like it can be dealt."""

    selection: Selection
    # For whole hands: their kind, and the lesson that one is dealt for.
    hand_kind: str = "any"
    lesson: str = ""
    # Whether a day of their plan dealt them.
    planned: bool = False


@dataclass(frozen=True)
class Goal:
    """What someone's own plan starts from, and when it ends."""

    # A key of `progress.plan_layout.BACKGROUNDS`.
    background: str = "new"
    ready_by: date | None = None


@dataclass(frozen=True)
class PracticeReason:
    """Why today's practice chose a question."""

    skill: str
    trap: str | None
    why: Why
    # When it was missed, helped or slow.
    since: datetime | None = None
    # Whether it was a check on something that they already know.
    known: bool = False


class Override(msgspec.Struct, frozen=True, rename={"was_right": "correct", "right": "now"}):
    """An instructor's mark for one question, and the mark that it replaced."""

    was_right: bool
    right: bool


@dataclass(frozen=True)
class EarlierAnswer:
    position: int
    # As it was stored: it is only ever exported.
    given: Raw
    correct: bool


@dataclass(frozen=True)
class Reopening:
    """An attempt as it stood when it was reopened."""

    marks: int
    out_of: int
    answers: tuple[EarlierAnswer, ...]


@dataclass(frozen=True)
class ChecklistLine:
    name: str
    look_for: str
    weight: int
    # It stays when the line is edited or moved. One that has never been through the form has none.
    id: str = ""


Checklist = tuple[ChecklistLine, ...]


class Absence(NamedTuple):
    """A time in which a trainee was removed, or their class was archived or deleted."""

    start: datetime
    end: datetime


class Weights(NamedTuple):
    """The percentage of the course grade that each part makes."""

    homework: int = 20
    exams: int = 50
    table_tests: int = 30


@dataclass(frozen=True)
class RecordedResults:
    """The percentages on a record of completion. None is for what was not taken."""

    # Each with its title.
    exams: tuple[tuple[str, int | None], ...]
    homework: int | None
    table_test: int | None
    grade: int | None
    # Whether the course had a table test that was not taken.
    missed_table_test: bool = False
    # The titles of the exams that they were excused from, and whether from the table test.
    excused_exams: tuple[str, ...] = ()
    excused_table_test: bool = False


def _write_settings(settings: RunSettings) -> Raw:
    own = {"players": settings.selection.room.players, "wish": settings.hand_kind}
    dealt_for = {"lesson": settings.lesson, "planned": settings.planned}
    return settings.selection.as_data() | own | {key: value for key, value in dealt_for.items() if value}


def _read_settings(stored: Raw) -> RunSettings:
    selection = Selection.from_data(stored)
    room = replace(selection.room, players=stored.get("players"))
    hand_kind = stored.get("wish", "any")
    return RunSettings(replace(selection, room=room), hand_kind, stored.get("lesson", ""), stored.get("planned", False))


def _read_reason(stored: Raw) -> PracticeReason:
    # An early release stored "" for no time.
    return msgspec.convert(stored | {"since": stored["since"] or None}, PracticeReason)


def _read_change(stored: Raw) -> Override | Reopening:
    if "now" in stored:
        return msgspec.convert(stored, Override)
    answers = sorted(stored["answers"], key=lambda answer: answer["position"])
    return msgspec.convert(stored | {"answers": answers}, Reopening)


RULEBOOK = AsJson(rulebook_in_full, rulebook_from)
MONEY = AsJson(money_data, money_from)
STAKES = AsJson(stakes_data, stakes_from)
HOUSE_FACTS = AsJson(HouseFacts.to_json, HouseFacts.from_json)
TOPICS = json_of(tuple[str, ...])
TARGET_TIMES = json_of(dict[str, TargetTime])
RUN_SETTINGS = AsJson[RunSettings](_write_settings, _read_settings)
PRACTICE_REASON = AsJson(msgspec.to_builtins, _read_reason)
CHANGE = AsJson(msgspec.to_builtins, _read_change)
GOAL = json_of(Goal)
BOX_PLACE = json_of(Place)
CHECKLIST = json_of(Checklist)
WEIGHTS = AsJson[Weights](Weights._asdict, lambda stored: Weights(**stored))
ABSENCES = json_of(tuple[Absence, ...])
LESSON_IDS = json_of(tuple[str, ...])
RECORDED_RESULTS = json_of(RecordedResults)
