"""The one rule of "ready", which Progress, the board and the coach all go by. It touches no database.

A skill is ready in a game when four in five of its last ten answers are right without help, their median time is within
the target, and each of its traps was answered rightly when last met. The box is judged as one more skill, on the errors
that were caught in it. A game is at the stage of its lowest skill.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from math import ceil
from typing import Literal, NamedTuple, get_args

from ...cardroom.room import Room
from ...drills.hands.conduct import LAPSES
from ...drills.skills import SKILLS, blamed_traps
from ...formats.rulebooks import book_key
from ..table_tests.marking import PASS_MARK
from .figures import figures
from .learner import Observation, name_under
from .on_offer import can_be_met, needed_in

RECENT_DAYS = 28
WINDOW = 10
ACCURATE = 0.8
# More misses than this in the window is not close.
MOST_MISSES = 3
FEWEST_ANSWERS = 3
# The box has a longer window, or one who notices half its errors would soon have a lucky run.
ERRORS_WINDOW = 15
MOST_LAPSES = 5
FEWEST_ERRORS = 8
BOX = "box"

# Why a skill is not ready, the one to work on first coming first.
Fault = Literal["inaccurate", "caught", "untried", "unmet", "few", "not-in-this-game", "slow"]
_FAULTS = get_args(Fault)


class ReadyStage(IntEnum):
    NOT_TRIED = 0
    STARTED = 1
    CLOSE = 2
    READY = 3


class SkillReadiness(NamedTuple):
    # A skill's id, or `BOX`.
    skill: str
    stage: ReadyStage
    fault: Fault | None
    # Of the answers in its window.
    right: int
    answered: int
    # The traps that caught them when last met, and those that they have not met.
    caught: tuple[str, ...] = ()
    unmet: tuple[str, ...] = ()
    # Its median time, as a percentage of the target. None if no answer was timed.
    pace: int | None = None
    # Whether any answer in its window had help.
    helped: bool = False


@dataclass(frozen=True)
class GameReadiness:
    skills: tuple[SkillReadiness, ...]
    # In a class, the percentage of the table test that counts.
    table_test: int | None = None

    @property
    def fails_table_test(self) -> bool:
        return self.table_test is not None and self.table_test < PASS_MARK

    @cached_property
    def stage(self) -> ReadyStage:
        highest = ReadyStage.CLOSE if self.fails_table_test else ReadyStage.READY
        return min(_together([one.stage for one in self.skills]), highest)

    def count_at(self, stage: ReadyStage) -> int:
        return sum(one.stage is stage for one in self.skills)

    @property
    def shortfalls(self) -> list[SkillReadiness]:
        """The skills that are not ready: those that keep the game from being close, then the others."""
        short = [one for one in self.skills if one.fault]
        return sorted(
            short, key=lambda one: (one.stage is ReadyStage.CLOSE, _FAULTS.index(one.fault), one.right - one.answered)
        )

    def of(self, skill: str) -> SkillReadiness | None:
        return next((one for one in self.skills if one.skill == skill), None)


class Evidence:
    """What someone's recent answers, given oldest first, show of them in a room."""

    def __init__(self, recent: Iterable[Observation], room: Room) -> None:
        self.room = room
        self._book = book_key(room.rules)
        # By skill and game, and under None in any game.
        self._answers: dict[tuple[str, str | None], list[Observation]] = defaultdict(list)
        # By trap: whether it was answered rightly when last met.
        self._beaten: dict[str, bool] = {}
        for seen in recent:
            # "I don't know" in a placement is no attempt.
            if not (seen.placement and seen.helped):
                self._take_in(seen)

    def _take_in(self, seen: Observation) -> None:
        self._answers[seen.skill, seen.game].append(seen)
        self._answers[seen.skill, None].append(seen)
        if seen.conduct == "caught" or seen.conduct in LAPSES:
            # An error that was stopped was noticed, whatever the ruling on it.
            noticed = seen._replace(correct=seen.correct or seen.conduct == "caught")
            self._answers[BOX, seen.game].append(noticed)
            self._answers[BOX, None].append(noticed)
        told = seen.contained if seen.correct else [trap.id for trap in blamed_traps(seen.matched)]
        for trap in told:
            self._beaten[name_under(trap, seen.rulebook)] = seen.correct

    def has_beaten(self, trap: str) -> bool | None:
        """Whether they were right when they last met a trap. None if they have not met it under this room's rule."""
        return self._beaten.get(name_under(trap, self._book))

    def answers_in(self, skill: str, game: str | None) -> list[Observation]:
        return self._answers[skill, game]

    def window(self, skill: str, game: str) -> list[Observation]:
        """A skill's last answers: in this game if its rulings change with the game, or else in any."""
        return self._answers[skill, game if SKILLS[skill].by_game else None][-WINDOW:]

    def judge(self, table_test: int | None = None) -> dict[str, GameReadiness]:
        """Judge each of the room's games."""
        return {game: GameReadiness(self._skills_in(game), table_test) for game in self.room.games}

    def _skills_in(self, game: str) -> tuple[SkillReadiness, ...]:
        skills = (self._skill(skill, game, traps) for skill, traps in needed_in(self.room, game).items())
        return (*skills, self._box(game))

    def _skill(self, skill: str, game: str, traps: Sequence[str]) -> SkillReadiness:
        last = figures(window := self.window(skill, game))
        caught = tuple(trap for trap in traps if self.has_beaten(trap) is False)
        unmet = tuple(trap for trap in traps if self.has_beaten(trap) is None)
        faults: dict[Fault, object] = {
            "untried": not last.answered,
            "inaccurate": last.right < ACCURATE * last.answered,
            "caught": caught,
            "few": last.answered < FEWEST_ANSWERS and not unmet,
        }
        # Dealing a trap takes time, so it is tried only once nothing else stands in the way.
        if last.answered >= FEWEST_ANSWERS and not any(faults.values()):
            unmet = tuple(trap for trap in unmet if can_be_met(self.room, trap))
        # Answers that took too long to be timed at all are slow too.
        faults |= {"unmet": unmet, "slow": last.pace is None or last.pace > 1}
        fault = next((name for name, found in faults.items() if found), None)
        half_beaten = 2 * len(caught + unmet) <= len(traps)
        stage = _stage(fault, last.right, last.answered, half_beaten)
        helped = any(seen.helped for seen in window)
        pace = None if last.pace is None else ceil(100 * last.pace)
        return SkillReadiness(skill, stage, fault, last.right, last.answered, caught, unmet, pace, helped)

    def _box(self, game: str) -> SkillReadiness:
        last = self._answers[BOX, None][-ERRORS_WINDOW:]
        right = sum(seen.correct for seen in last)
        faults: dict[Fault, bool] = {
            "untried": not last,
            "inaccurate": right < ACCURATE * len(last),
            "few": len(last) < FEWEST_ERRORS,
            "not-in-this-game": not any(seen.correct for seen in self._answers[BOX, game]),
        }
        fault = next((name for name, found in faults.items() if found), None)
        stage = _stage(fault, right, len(last), most_misses=MOST_LAPSES)
        return SkillReadiness(BOX, stage, fault, right, len(last))


class SkillByGame(dict[str, SkillReadiness]):
    """One skill's readiness in each game that needs it."""

    @property
    def stage(self) -> ReadyStage:
        return _together([one.stage for one in self.values()])

    @property
    def tried(self) -> dict[str, SkillReadiness]:
        return {game: one for game, one in self.items() if one.stage}

    @property
    def weakest_game(self) -> str | None:
        """Of the games in which it has been tried and is not ready, the one at the lowest stage."""
        short = [game for game, one in self.tried.items() if one.fault]
        return min(short, key=lambda game: self[game].stage, default=None)


def skills_by_game(games: Mapping[str, GameReadiness]) -> dict[str, SkillByGame]:
    skills: dict[str, SkillByGame] = {}
    for game, readiness in games.items():
        for one in readiness.skills:
            skills.setdefault(one.skill, SkillByGame())[game] = one
    return skills


def _together(stages: Sequence[ReadyStage]) -> ReadyStage:
    """The lowest of some stages; but once any is started, so are they all."""
    return max(min(stages), ReadyStage.STARTED) if any(stages) else ReadyStage.NOT_TRIED


def _stage(
    fault: Fault | None, right: int, answered: int, half_beaten: bool = True, most_misses: int = MOST_MISSES
) -> ReadyStage:
    if fault is None:
        return ReadyStage.READY
    if not answered:
        return ReadyStage.NOT_TRIED
    misses = answered - right
    is_close = half_beaten and right > max(misses, 1) and misses <= most_misses
    return ReadyStage.CLOSE if is_close else ReadyStage.STARTED
