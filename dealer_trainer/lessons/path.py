"""The units, their lessons and their steps, as the files in `units` give them. See also docs/lessons.md."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib.resources import files
from typing import Literal

from ..cardroom.books import book_of
from ..cardroom.room import Room
from ..drills.skills import SKILLS, TRAPS
from ..engine import GAMES, RULEBOOKS, Stakes
from ..formats.text import Raw
from ..i18n import N_, read_message

_WORDS = ("text", "in_tournaments", "at_spread", "with_no_ante", "with_no_double_bet")


@dataclass(frozen=True, eq=False)
class Step:
    """One screen: an example to look at, a question to do with help or alone, or a whole hand."""

    # A worked example; a `moment` of one hand; a question with both hints given; one alone; a hand in the box, Guided.
    do: Literal["show", "watch", "try", "ask", "hand"]
    # Its place in its lesson, from 1, counting the steps of other rulebooks too.
    number: int
    # Its words, like every title here, are a message to translate.
    text: str | None = None
    # Its words where they differ: under a tournament book, at spread limit, at a table with no ante, or in a room
    # that is never taught the double bet.
    in_tournaments: str | None = None
    at_spread: str | None = None
    with_no_ante: str | None = None
    with_no_double_bet: str | None = None
    # An optional fine point, offered at the lesson's end.
    fine: bool = False
    # The values that a rulebook's settings, its `traits` in `cardroom/books.py`, and the room's `fixed_limit` and
    # `fixed_limit_stud` must have for the step to apply, and must not: when.open_pair = ["pair"]. A trap that cannot
    # arise drops its step anyway.
    when: Mapping[str, list[object]] = field(default_factory=dict)
    unless: Mapping[str, list[object]] = field(default_factory=dict)
    # What is dealt: a skill, or a beginners' question of `warm_ups.py`. The game is the unit's, unless one is given.
    skill: str = ""
    game: str = "stud"
    # The id of the betting structure that its words are about, if they are about one: fixed or spread.
    limit: str = ""
    # Whether it may be dealt in any game that its words are true in, where only that game has the right table.
    any_game: bool = False
    # Another rulebook to deal under, to show a difference.
    book: str = ""
    players: int = 4
    # The trap that it deals and teaches, and others that the same words teach. A miss links to the step of its trap.
    trap: str | None = None
    also: Sequence[str] = ()
    # The games of which its words are true, unless they are of all. A miss in another game never links to it.
    true_in: Sequence[str] = ()
    # Whether it deals any trap of the skill that has been taught so far.
    mixed: bool = False
    level: int = 1
    street: int = 0
    # Further conditions on the deal, from `spots.py` or the skill's own `spots`.
    spot: Sequence[str] = ()
    topic: str = ""
    # The games that need it, where it leans on another unit's game. A room with none of them passes over it.
    for_games: Sequence[str] = ()
    # Whether, in a room that lists no tables, it needs other stakes than the lessons' own.
    any_stakes: bool = False
    # For a beginners' question, the hands that it shows.
    hands: Sequence[str] = ()
    # To watch: antes, dealt, opening, bet or showdown.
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
        return self.applies(room) and not (self.for_games and set(self.for_games).isdisjoint(room.games))

    def applies(self, room: Room) -> bool:
        """Whether it has anything to teach under a room's book, and at its tables."""
        room = room.for_lessons
        has_fixed_limit = any(isinstance(stakes, Stakes) for stakes in room.stakes or room.stakes_dealt)
        tables = {"fixed_limit": has_fixed_limit, "fixed_limit_stud": room.has_fixed_limit_stud()}
        settings = room.rules.settings | book_of(room.rules).traits | tables
        if any(settings[setting] not in values for setting, values in self.when.items()):
            return False
        if any(settings[setting] in values for setting, values in self.unless.items()):
            return False
        if self.skill in SKILLS and not SKILLS[self.skill].can_teach(self.dealt_in(room), self.topic, self.spot):
            return False
        return bool(self.tables_in(room))

    def tables_in(self, room: Room) -> list[Room]:
        """The room narrowed to each table at which it can be dealt, the likeliest first.

        A room that lists none is left as it is.
        """
        there = self.dealt_in(room)
        if not there.open_tables:
            return [there] if self._can_be_dealt(there) else []
        own = [replace(there, only_stakes=stakes) for stakes in there.stakes_dealt]
        others = [
            replace(there, games=(game,), only_stakes=table.stakes)
            for table in there.open_tables
            for game in table.games
            if self.any_game and game != self.game and game in (self.true_in or GAMES)
        ]
        has_its_game = any(table.spreads(self.game) for table in there.open_tables)
        tables = filter(self._can_be_dealt, own + others if has_its_game else others + own)
        # Words on wagers that name no structure are best shown at fixed limit.
        on_wagers = self.skill in SKILLS and SKILLS[self.skill].structures
        return sorted(tables, key=lambda one: bool(on_wagers) and not one.deals(Stakes))

    def _can_be_dealt(self, room: Room) -> bool:
        stakes = room.stakes_dealt[0]
        if self.limit not in ("", stakes.id) or (self.skill in SKILLS and not SKILLS[self.skill].is_asked_at(stakes)):
            return False
        return not self.trap or TRAPS[self.trap].arises(room)


@dataclass(frozen=True, eq=False)
class Lesson:
    id: str
    title: str
    steps: tuple[Step, ...]
    kind: Literal["lesson", "check", "hand"] = "lesson"
    # The games that need it, unless all do. Other rooms' plans leave it out.
    for_games: Sequence[str] = ()

    @property
    def shows_a_hand(self) -> bool:
        """Whether it is one hand, watched from the antes to the showdown."""
        return any(step.moment == "showdown" for step in self.steps)

    def steps_in(self, room: Room, *, fine: bool = False) -> list[Step]:
        """Its main steps under a room's book and at its tables, or its fine points."""
        return [step for step in _steps_that_apply(self, room.for_lessons) if step.fine == fine]


# Cached, since it is called for every lesson at each question of a day's practice.
@lru_cache(maxsize=1024)
def _steps_that_apply(lesson: Lesson, room: Room) -> tuple[Step, ...]:
    return tuple(step for step in lesson.steps if step.applies(room))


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
    # The games that need it, unless all do.
    for_games: Sequence[str]

    @property
    def check(self) -> Lesson:
        return next(lesson for lesson in self.lessons if lesson.kind == "check")

    def lessons_in(self, room: Room) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.steps_in(room)]


def _steps(tables: Sequence[Raw], defaults: Raw) -> Iterator[Step]:
    """Read a lesson's steps. One that lists what comes `then` is followed by those, dealt in the same way."""
    number = 0
    for table in tables:
        fields = {key: value for key, value in (defaults | table).items() if key != "then"}
        for key in fields.keys() & {*_WORDS}:
            fields[key] = read_message(fields[key], "lesson")
        step = Step(number=0, **fields)
        unworded = {key: value for key, value in fields.items() if key not in _WORDS}
        for one in (step, *(Step(number=0, **unworded | {"do": do}) for do in table.get("then", ()))):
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
    games, bare = tuple(data.get("games", ())), data.get("bare", False)
    return Unit(data["id"], title, tuple(lessons), games, bare, probes, data.get("for_games", ()))


_FILES = sorted((files(__package__) / "units").iterdir(), key=lambda file: file.name)
UNITS = {unit.id: unit for unit in (_unit(tomllib.loads(file.read_text("utf-8"))) for file in _FILES)}
LESSONS = {lesson.id: lesson for unit in UNITS.values() for lesson in unit.lessons}
UNIT_OF = {lesson.id: unit for unit in UNITS.values() for lesson in unit.lessons}
GAMES_ON_THE_PATH = tuple(game for unit in UNITS.values() for game in unit.games)
