"""Whether a trainee is table-ready in a skill or a game, and the figures that say so. It touches no database."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from functools import lru_cache
from itertools import takewhile
from statistics import median
from typing import Literal, NamedTuple, TypeVar

from ...drills.selection import Selection
from ...drills.skills import SKILLS
from .coach import graded_skills
from .learner import Observation

RECENT_DAYS = 28
WINDOW = 10
RIGHT = 9
TIMED = 5
DAYS = 2

Key = TypeVar("Key", bound=Hashable)
BY_GAME = [skill.id for skill in SKILLS.values() if skill.by_game]
# The answers above level 1 that a skill needs among its last few: one of `BY_GAME`, and any other.
FEWEST_IN_A_GAME, FEWEST = 3, 5
ACCURATE, WEAK = 0.8, 0.6
# More skills than this with too many misses is not close.
MOST_SHAKY = 2

Verdict = Literal["ready", "close", "not-yet"]
# The worst first.
FAULTS = ("weak", "untried", "shaky", "slow", "few")


@dataclass(frozen=True)
class Figures:
    answered: int
    right: int
    timed: int
    # Medians over the timed answers; None if there are none.
    seconds: float | None
    target: float | None
    pace: float | None

    @property
    def accuracy(self) -> float:
        return self.right / self.answered if self.answered else 0


@dataclass(frozen=True)
class Readiness:
    """One skill's last level-3 answers."""

    figures: Figures
    days: int

    @property
    def accurate(self) -> bool:
        return self.figures.answered == WINDOW and self.figures.right >= RIGHT

    @property
    def quick(self) -> bool:
        return self.figures.timed >= TIMED and (self.figures.pace or 0) <= 1

    @property
    def ready(self) -> bool:
        return self.accurate and self.quick and self.days >= DAYS


def figures(seen: Sequence[Observation]) -> Figures:
    timed = [one for one in seen if one.timed]
    return Figures(
        len(seen),
        sum(one.correct for one in seen),
        len(timed),
        median(one.milliseconds for one in timed) / 1000 if timed else None,
        median(one.target_milliseconds for one in timed) / 1000 if timed else None,
        median(one.milliseconds / max(one.target_milliseconds, 1) for one in timed) if timed else None,
    )


def figures_by(seen: Sequence[Observation], key: Callable[[Observation], Key]) -> dict[Key, Figures]:
    groups = defaultdict(list)
    for one in seen:
        groups[key(one)].append(one)
    return {name: figures(group) for name, group in groups.items()}


def readiness(recent: Sequence[Observation], skill: str, zone: tzinfo | None) -> Readiness:
    """Judge one skill from answers listed oldest first. Days count back for as long as each ended up to standard."""
    hardest = [one for one in recent if one.skill == skill and one.level == 3]
    day_ends = {one.at.astimezone(zone).date(): count for count, one in enumerate(hardest, 1)}
    held = takewhile(_is_up_to_standard, (figures(hardest[:end][-WINDOW:]) for end in reversed(day_ends.values())))
    return Readiness(figures(hardest[-WINDOW:]), len(list(held)))


def _is_up_to_standard(window: Figures) -> bool:
    """Whether the answers up to a day's end were accurate and quick. On the first day, half a window will do."""
    return (
        2 * window.answered >= WINDOW and window.answered - window.right <= WINDOW - RIGHT and (window.pace or 0) <= 1
    )


class Shortfall(NamedTuple):
    skill: str
    # One of `FAULTS`.
    fault: str
    right: int
    answered: int


@dataclass(frozen=True)
class GameReadiness:
    # The worst first.
    shortfalls: tuple[Shortfall, ...]

    @property
    def verdict(self) -> Verdict:
        faults = [one.fault for one in self.shortfalls]
        if "weak" in faults or "untried" in faults or faults.count("shaky") > MOST_SHAKY:
            return "not-yet"
        return "close" if faults else "ready"


@lru_cache(maxsize=256)
def skills_needed(selection: Selection, game: str) -> tuple[str, ...]:
    return tuple(skill.id for skill in graded_skills(selection.with_games(game)))


def judge(selection: Selection, latest: Callable[[str, str | None], Sequence[Observation]]) -> dict[str, GameReadiness]:
    """Judge each of a selection's games. `latest` gives a skill's last `WINDOW` answers in a game, or in any."""

    @lru_cache
    def shortfall(skill: str, game: str | None) -> Shortfall | None:
        seen = latest(skill, game)[:WINDOW]
        fault = _fault(seen, FEWEST_IN_A_GAME if game else FEWEST)
        return Shortfall(skill, fault, sum(one.correct for one in seen), len(seen)) if fault else None

    def worst_first(game: str) -> tuple[Shortfall, ...]:
        found = (shortfall(skill, game if skill in BY_GAME else None) for skill in skills_needed(selection, game))
        return tuple(sorted(filter(None, found), key=lambda one: (FAULTS.index(one.fault), one.right - one.answered)))

    return {game: GameReadiness(worst_first(game)) for game in selection.room.games}


def _fault(seen: Sequence[Observation], fewest: int) -> str | None:
    if not seen:
        return "untried"
    last = figures(seen)
    # One slip says little, however few the answers.
    if last.answered - last.right > 1 and last.accuracy < ACCURATE:
        return "weak" if last.accuracy < WEAK else "shaky"
    if sum(one.level > 1 for one in seen) < fewest or last.accuracy < ACCURATE:
        return "few"
    # Answers that took too long to be timed at all are slow too.
    return "slow" if last.pace is None or last.pace > 1 else None
