"""The values that are kept in JSON columns, and how each becomes JSON."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Generic, Literal, NamedTuple, TypeVar

from sqlalchemy import JSON, Dialect, TypeDecorator

from ....drills.playback import EXAM_PACE
from ....drills.selection import Selection
from ....drills.skill import TargetTime
from ....formats.amounts import stakes_data, stakes_from
from ....formats.room_files import money_data, money_from
from ....formats.rulebooks import rulebook_from, rulebook_in_full
from ....formats.text import Raw

Value = TypeVar("Value")


class AsJson(TypeDecorator[Value], Generic[Value]):
    """A column that is a typed value in Python, and JSON in the database."""

    impl = JSON
    cache_ok = True

    def __init__(self, write: Callable[[Value], Raw], read: Callable[[Raw], Value]) -> None:
        super().__init__(none_as_null=True)
        self.write, self.read = write, read

    def process_bind_param(self, value: Value | None, dialect: Dialect) -> Raw:
        return None if value is None else self.write(value)

    def process_result_value(self, value: Raw, dialect: Dialect) -> Value | None:
        return None if value is None else self.read(value)


@dataclass(frozen=True)
class RunSettings:
    """What a run was asked to deal, so that it can go on, or another like it can be dealt."""

    selection: Selection
    # These two matter only to whole hands.
    pace: str = EXAM_PACE
    hand_kind: str = "any"


@dataclass(frozen=True)
class PracticeReason:
    """Why today's practice chose a question."""

    skill: str
    trap: str | None
    why: Literal["missed", "helped", "slow", "new", "due", "level"]
    # When it was missed, helped or slow.
    since: datetime | None = None


@dataclass(frozen=True)
class Override:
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


class ChecklistLine(NamedTuple):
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
    own = {"players": settings.selection.room.players, "pace": settings.pace, "wish": settings.hand_kind}
    return settings.selection.as_data() | own


def _read_settings(stored: Raw) -> RunSettings:
    selection = Selection.from_data(stored)
    room = replace(selection.room, players=stored.get("players"))
    return RunSettings(replace(selection, room=room), stored.get("pace", EXAM_PACE), stored.get("wish", "any"))


def _read_reason(stored: Raw) -> PracticeReason:
    since = datetime.fromisoformat(stored["since"]) if stored["since"] else None
    return PracticeReason(stored["skill"], stored["trap"], stored["why"], since)


def _write_change(change: Override | Reopening) -> Raw:
    return {"correct": change.was_right, "now": change.right} if isinstance(change, Override) else asdict(change)


def _read_change(stored: Raw) -> Override | Reopening:
    if "now" in stored:
        return Override(stored["correct"], stored["now"])
    answers = sorted(stored["answers"], key=lambda answer: answer["position"])
    return Reopening(stored["marks"], stored["out_of"], tuple(EarlierAnswer(**answer) for answer in answers))


def _read_results(stored: Raw) -> RecordedResults:
    exams = tuple(map(tuple, stored["exams"]))
    excused = tuple(stored.get("excused_exams", ()))
    return RecordedResults(**stored | {"exams": exams, "excused_exams": excused})


RULEBOOK = AsJson(rulebook_in_full, rulebook_from)
MONEY = AsJson(money_data, money_from)
STAKES = AsJson(stakes_data, stakes_from)
TARGET_TIMES = AsJson[dict[str, TargetTime]](
    dict, lambda stored: {skill: TargetTime(*parts) for skill, parts in stored.items()}
)
RUN_SETTINGS = AsJson[RunSettings](_write_settings, _read_settings)
PRACTICE_REASON = AsJson[PracticeReason](
    lambda reason: asdict(reason) | {"since": reason.since and reason.since.isoformat()}, _read_reason
)
CHANGE = AsJson(_write_change, _read_change)
CHECKLIST = AsJson[Checklist](
    lambda lines: [line._asdict() for line in lines], lambda stored: tuple(ChecklistLine(**line) for line in stored)
)
WEIGHTS = AsJson[Weights](Weights._asdict, lambda stored: Weights(**stored))
ABSENCES = AsJson[tuple[Absence, ...]](
    lambda absences: [[moment.isoformat() for moment in absence] for absence in absences],
    lambda stored: tuple(Absence(*map(datetime.fromisoformat, pair)) for pair in stored),
)
LESSON_IDS = AsJson[tuple[str, ...]](list, tuple)
RECORDED_RESULTS = AsJson[RecordedResults](asdict, _read_results)
