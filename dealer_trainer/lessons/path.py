"""The units, their lessons and their steps, as the files in `units` give them. docs/lessons.md has the format."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib.resources import files
from typing import Literal

from ..cardroom.books import book_of
from ..cardroom.room import Room
from ..drills.skills import SKILLS, TRAPS
from ..engine import RULEBOOKS, Rulebook
from ..formats.text import Raw
from ..i18n import N_, read_message


@dataclass(frozen=True, eq=False)
class Step:
    """One screen: an example to look at, a question to do with help or alone, or a whole hand."""

    do: Literal["show", "watch", "try", "ask", "hand"]
    # Its place in its lesson, from 1, counting the steps of other rulebooks too.
    number: int
    # Its words, like every title here, are a message to translate.
    text: str | None = None
    # Its words under a tournament book, where they differ.
    in_tournaments: str | None = None
    fine: bool = False
    # The values that each of a rulebook's settings and traits must have for the step to apply, and must not.
    when: Mapping[str, list[object]] = field(default_factory=dict)
    unless: Mapping[str, list[object]] = field(default_factory=dict)
    # What is dealt. It teaches its trap, and the others that it `also` covers.
    skill: str = ""
    game: str = "stud"
    book: str = ""
    players: int = 4
    trap: str | None = None
    also: Sequence[str] = ()
    # The games of which its words are true, unless they are of all.
    true_in: Sequence[str] = ()
    mixed: bool = False
    level: int = 1
    street: int = 0
    spot: Sequence[str] = ()
    topic: str = ""
    # The games that need it, where it leans on another unit's game. A room with none of them passes over it.
    for_games: Sequence[str] = ()
    # Whether it needs other stakes than the lessons' own.
    any_stakes: bool = False
    hands: Sequence[str] = ()
    moment: str = ""
    # A whole hand's kind, and how many errors happen in it.
    kind: str = ""
    errors: int = 0
    # In the placement: the lessons that a right answer skips, and one that must be skipped for it to be asked.
    places: Sequence[str] = ()
    given: str = ""

    @property
    def traps(self) -> list[str]:
        return [*filter(None, [self.trap]), *self.also]

    @property
    def is_example(self) -> bool:
        return self.do in ("show", "watch")

    def dealt_in(self, room: Room) -> Room:
        """A trainee's room with this step's game and table size, and its rulebook if it names one."""
        rules = RULEBOOKS[self.book] if self.book else room.rules
        return replace(room, rules=rules, games=(self.game,), players=self.players)

    def is_for(self, room: Room) -> bool:
        return self.applies(room.rules) and not (self.for_games and set(self.for_games).isdisjoint(room.games))

    def applies(self, rules: Rulebook) -> bool:
        """Whether it has anything to teach under this book."""
        settings = rules.settings | book_of(rules).traits
        room = self.dealt_in(Room(rules))
        if any(settings[setting] not in values for setting, values in self.when.items()):
            return False
        if any(settings[setting] in values for setting, values in self.unless.items()):
            return False
        if self.skill in SKILLS and not SKILLS[self.skill].can_teach(room, self.topic, self.spot):
            return False
        return not self.trap or TRAPS[self.trap].arises(room)


@dataclass(frozen=True, eq=False)
class Lesson:
    id: str
    title: str
    steps: tuple[Step, ...]
    kind: Literal["lesson", "check", "hand"] = "lesson"
    # The games that need it, unless all do.
    for_games: Sequence[str] = ()

    @property
    def shows_a_hand(self) -> bool:
        """Whether it is one hand, watched from the antes to the showdown."""
        return any(step.moment == "showdown" for step in self.steps)

    def steps_under(self, rules: Rulebook, *, fine: bool = False) -> list[Step]:
        """Its main steps under a book, or its fine points."""
        return [step for step in _steps_that_apply(self, rules) if step.fine == fine]


# Every question of a day's practice asks it of every lesson.
@lru_cache(maxsize=1024)
def _steps_that_apply(lesson: Lesson, rules: Rulebook) -> tuple[Step, ...]:
    return tuple(step for step in lesson.steps if step.applies(rules))


@dataclass(frozen=True, eq=False)
class Unit:
    id: str
    title: str
    # Its lessons, then its check, then its whole hand.
    lessons: tuple[Lesson, ...]
    # The games in which, after it, every skill taught so far can be asked.
    games: tuple[str, ...]
    # Whether its tables show the cards alone, with no stakes and no chips.
    bare: bool
    # Its questions in the placement.
    probes: tuple[Step, ...]

    @property
    def check(self) -> Lesson:
        return next(lesson for lesson in self.lessons if lesson.kind == "check")

    def lessons_under(self, rules: Rulebook) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.steps_under(rules)]


def _steps(tables: Sequence[Raw], defaults: Raw) -> Iterator[Step]:
    """Read a lesson's steps. One that lists what comes `then` is followed by those, dealt in the same way."""
    number = 0
    for table in tables:
        fields = {key: value for key, value in (defaults | table).items() if key != "then"}
        for key in fields.keys() & {"text", "in_tournaments"}:
            fields[key] = read_message(fields[key], "lesson")
        step = Step(number=0, **fields)
        for one in (step, *(replace(step, do=do, text=None, in_tournaments=None) for do in table.get("then", ()))):
            yield replace(one, number=(number := number + 1))


def _unit(data: Raw) -> Unit:
    def lesson(table: Raw) -> Lesson:
        defaults = {key: value for key, value in table.items() if key not in ("id", "title", "for_games", "step")}
        steps = tuple(_steps(table["step"], game | defaults))
        title = read_message(table["title"], "lesson title")
        for_games = table.get("for_games", data.get("for_games", ()))
        return Lesson(table["id"], title, steps, "hand" if steps[0].do == "hand" else "lesson", for_games)

    def ending(kind: Literal["check", "hand"], title: str, tables: Sequence[Raw], do: str) -> Lesson:
        return Lesson(f"{data['id']}-{kind}", title, tuple(_steps(tables, game | {"do": do})), kind)

    game = {"game": data.get("game", "stud")}
    lessons = [*map(lesson, data["lesson"]), ending("check", N_("Check yourself"), data["check"], "ask")]
    if "hand" in data:
        lessons.append(ending("hand", N_("Deal a whole hand"), [{"players": 5} | data["hand"]], "hand"))
    title = read_message(data["title"], "lesson title")
    probes = tuple(_steps(data["probe"], game | {"do": "ask"}))
    return Unit(data["id"], title, tuple(lessons), tuple(data.get("games", ())), data.get("bare", False), probes)


_FILES = sorted((files(__package__) / "units").iterdir(), key=lambda file: file.name)
UNITS = {unit.id: unit for unit in (_unit(tomllib.loads(file.read_text("utf-8"))) for file in _FILES)}
LESSONS = {lesson.id: lesson for unit in UNITS.values() for lesson in unit.lessons}
UNIT_OF = {lesson.id: unit for unit in UNITS.values() for lesson in unit.lessons}
GAMES_ON_THE_PATH = tuple(game for unit in UNITS.values() for game in unit.games)
