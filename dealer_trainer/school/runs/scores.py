"""Adding up answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ...drills.skills import SKILLS
from ..storage.tables import StoredAnswer


@dataclass(frozen=True)
class Score:
    right: int
    answered: int
    streak: int
    best_streak: int
    seconds: float


def score(answers: Sequence[StoredAnswer]) -> Score:
    runs = [len(list(run)) * correct for correct, run in groupby(answer.correct for answer in answers)] or [0]
    return Score(sum(runs), len(answers), runs[-1], max(runs), sum(answer.milliseconds for answer in answers) / 1000)


def by_skill(answers: Sequence[StoredAnswer]) -> dict[str, Score]:
    split = {skill: [answer for answer in answers if answer.skill == skill] for skill in SKILLS}
    return {skill: score(some) for skill, some in split.items() if some}
