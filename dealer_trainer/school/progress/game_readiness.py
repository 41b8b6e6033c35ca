"""Whether a trainee can be put in the box for a game, and if not, why. It touches no database."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from ...drills.selection import Selection
from ...drills.skills import SKILLS
from .coach import graded_skills
from .learner import Observation
from .readiness import WINDOW, figures

BY_GAME = [skill.id for skill in SKILLS.values() if skill.by_game]
# The answers above level 1 that a skill needs among its last few: one of `BY_GAME`, and any other.
FEWEST_IN_A_GAME, FEWEST = 3, 5
ACCURATE, WEAK = 0.8, 0.6
# More skills than this with too many misses is not close.
MOST_SHAKY = 2

Verdict = Literal["ready", "close", "not-yet"]
# The worst first.
FAULTS = ("weak", "untried", "shaky", "slow", "few")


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
