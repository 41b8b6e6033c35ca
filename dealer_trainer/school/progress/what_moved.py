"""What one run changed: stages, traps put right, and a best time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...cardroom.room import Room
from ...drills.skills import SKILLS, TRAPS, blamed_traps
from ...drills.trap import Trap
from .figures import figures_by
from .learner import Observation
from .readiness import FEWEST_ANSWERS, Evidence, ReadyStage, SkillByGame, skills_by_game


class StageMove(NamedTuple):
    skill: str
    games: list[str]
    before: ReadyStage
    after: ReadyStage


class BestTime(NamedTuple):
    skill: str
    seconds: float
    earlier_best: float


@dataclass(frozen=True)
class WhatMoved:
    # The highest stage first.
    stages: list[StageMove]
    put_right: list[Trap]
    # How many traps were met for the first time, and answered rightly.
    newly_beaten: int
    best_time: BestTime | None

    def __bool__(self) -> bool:
        return bool(self.stages or self.put_right or self.newly_beaten or self.best_time)


def what_moved(recent: Sequence[Observation], run_id: int, room: Room) -> WhatMoved:
    """Compare what their answers showed as a run ended with what they showed without it."""
    end = max((place for place, seen in enumerate(recent, 1) if seen.run_id == run_id), default=0)
    so_far = recent[:end]
    own = [seen for seen in so_far if seen.run_id == run_id]
    before = Evidence((seen for seen in so_far if seen.run_id != run_id), room)
    after = Evidence(so_far, room)
    fallen_into = {trap.id for seen in own for trap in blamed_traps(seen.matched)}
    beaten = [trap for trap in TRAPS.values() if after.has_beaten(trap.id)]
    put_right = [trap for trap in beaten if before.has_beaten(trap.id) is False or trap.id in fallen_into]
    new = sum(before.has_beaten(trap.id) is None and trap not in put_right for trap in beaten)
    stages = _stage_moves(skills_by_game(before.judge()), skills_by_game(after.judge()))
    return WhatMoved(stages, put_right, new, _best_time(so_far, run_id))


def _stage_moves(before: dict[str, SkillByGame], after: dict[str, SkillByGame]) -> list[StageMove]:
    """A skill that is judged game by game moves in a game. Any other moves as a whole, whichever game it was met in."""
    games: dict[tuple[str, ReadyStage, ReadyStage], list[str]] = defaultdict(list)
    for skill, now in after.items():
        if skill in SKILLS and SKILLS[skill].by_game:
            for game, one in now.items():
                games[skill, before[skill][game].stage, one.stage].append(game)
        else:
            games[skill, before[skill].stage, now.stage] = []
    moves = [StageMove(skill, its, was, now) for (skill, was, now), its in games.items() if was != now]
    return sorted(moves, key=lambda move: (move.after < move.before, -move.after))


def _best_time(so_far: Sequence[Observation], run_id: int) -> BestTime | None:
    """The skill whose right answers beat their quickest earlier run's by the most."""
    right = (seen for seen in so_far if seen.correct and not seen.placement)
    by_run = figures_by(right, lambda seen: (seen.skill, seen.run_id))
    times = {key: round(one.seconds, 1) for key, one in by_run.items() if one.seconds and one.timed >= FEWEST_ANSWERS}
    found = []
    for (skill, run), seconds in times.items():
        earlier = [time for (its, other), time in times.items() if its == skill and other != run_id]
        if run == run_id and earlier and seconds < min(earlier):
            found.append(BestTime(skill, seconds, min(earlier)))
    return min(found, key=lambda best: best.seconds / best.earlier_best, default=None)
