"""What is known of one trainee, updated an answer at a time. It touches no database, so it can be simulated."""

from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from math import exp, log, prod
from typing import Any

from fsrs import Card, Rating, Scheduler

from ...drills.skill import Trap
from ...drills.skills import SKILL_OF_TRAP, TRAPS

# A miss comes back within the round, twice, before it is spaced out over days.
_STEPS = (timedelta(seconds=45), timedelta(minutes=2))
SCHEDULER = Scheduler(learning_steps=_STEPS, relearning_steps=_STEPS, maximum_interval=60, enable_fuzzing=False)

# An answer this many times over its target was interrupted, and counts for accuracy only.
TIMED_UP_TO = 5
RIGHT_TO_MOVE_UP = {1: 2, 2: 3}
WRONG_TO_MOVE_DOWN = 4

# How sure we are that a trainee holds a misconception, in log-odds. The bound lets a few answers change our mind.
PRIOR, BOUND = -3.0, 5.0
# How often a trap's answer is given by one who holds it, and by one who does not.
HELD, BY_CHANCE = 0.85, 0.03


@dataclass(frozen=True)
class Observation:
    at: datetime
    skill: str
    game: str
    rulebook: str
    level: int
    correct: bool
    contained: list[str]
    matched: list[str]
    milliseconds: int
    target_milliseconds: int
    placement: bool = False

    @property
    def timed(self) -> bool:
        return self.milliseconds <= TIMED_UP_TO * self.target_milliseconds

    @property
    def slow(self) -> bool:
        return self.timed and self.milliseconds > self.target_milliseconds


@dataclass
class Topic:
    """A skill, or a trap."""

    card: Any = None
    belief: float = PRIOR
    met: int = 0
    missed: int = 0
    # The number of the answer that last met it.
    last_met: int = 0
    # What last went wrong, "missed" or "slow", and when. Cleared once it is spaced out over days.
    trouble: str = ""
    troubled_at: str = ""

    @property
    def due(self) -> datetime | None:
        return datetime.fromisoformat(self.card["due"]) if self.card else None

    def is_due(self, now: datetime) -> bool:
        """A miss not yet answered right is due however quickly the trainee got here."""
        return self.due is not None and (self.due <= now or (self.trouble == "missed" and self.card["step"] == 0))

    @property
    def chance(self) -> float:
        return 1 / (1 + exp(-self.belief))

    def review(self, seen: Observation, right: bool) -> None:
        if not right or seen.slow:
            rating, self.trouble = (Rating.Hard, "slow") if right else (Rating.Again, "missed")
            self.troubled_at = seen.at.isoformat()
        else:
            rating = Rating.Good if self.card else Rating.Easy
        # With an id of its own, the library does not sleep to make one from the clock.
        card = Card.from_dict(self.card) if self.card else Card(card_id=1, due=seen.at)
        card, _log = SCHEDULER.review_card(card, rating, max(seen.at, card.last_review or seen.at))
        self.card = card.to_dict()
        if right and not seen.slow and card.step is None:
            self.trouble = ""


@dataclass
class Learner:
    answers: int = 0
    topics: dict[str, Topic] = field(default_factory=dict)
    levels: dict[str, int] = field(default_factory=dict)
    # By skill: right answers in a row at its level, or wrong ones if negative.
    runs: dict[str, int] = field(default_factory=dict)

    def level(self, skill: str) -> int:
        return self.levels.get(skill, 1)

    def topic(self, name: str, rulebook: str) -> Topic:
        """Made on first asking. A trap that depends on the rulebook is a topic under each."""
        by_book = name in TRAPS and (TRAPS[name].by_book or SKILL_OF_TRAP[name].by_book)
        return self.topics.setdefault(f"{name}@{rulebook}" if by_book else name, Topic())

    def observe(self, seen: Observation) -> None:
        self.answers += 1
        self._move_level(seen)
        traps = {trap: self.topic(trap, seen.rulebook) for trap in seen.contained if trap in TRAPS}
        chances = {trap: traps[trap].chance for trap in seen.matched if trap in traps}
        for trap, topic in traps.items():
            fell = trap in chances
            topic.belief = min(max(topic.belief + _evidence(trap, chances, seen.correct), -BOUND), BOUND)
            topic.met, topic.missed, topic.last_met = topic.met + 1, topic.missed + fell, self.answers
            if fell or seen.correct:
                topic.review(seen, seen.correct)
        skill = self.topic(seen.skill, seen.rulebook)
        skill.met, skill.missed, skill.last_met = skill.met + 1, skill.missed + (not seen.correct), self.answers
        # A miss that a trap explains is followed up there.
        if not chances:
            skill.review(seen, seen.correct)

    def weakest(self, rulebook: str, count: int = 3) -> list[tuple[Trap, Topic]]:
        """The traps likeliest to be held, of those that have been fallen into and not since put right."""
        met = [(trap, self.topic(trap.id, rulebook)) for trap in TRAPS.values()]
        held = [pair for pair in met if pair[1].missed and pair[1].belief > PRIOR]
        return sorted(held, key=lambda pair: (-pair[1].belief, -pair[1].missed))[:count]

    def has_put_right(self, names: list[str], rulebook: str) -> bool:
        """Whether these skills or traps have since been answered well enough to be spaced out again."""
        return not any(self.topic(name, rulebook).trouble for name in names)

    def as_data(self) -> dict[str, Any]:
        return vars(self) | {"topics": {name: asdict(topic) for name, topic in self.topics.items() if topic.met}}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Learner":
        topics = {name: Topic(**topic) for name, topic in data.get("topics", {}).items()}
        return replace(cls(**data), topics=topics)

    def _move_level(self, seen: Observation) -> None:
        level, run = self.level(seen.skill), self.runs.get(seen.skill, 0)
        if seen.level < level and seen.correct:
            return
        run = max(run, 0) + 1 if seen.correct else min(run, 0) - 1
        if seen.correct and level < 3 and (run >= RIGHT_TO_MOVE_UP[level] or seen.placement):
            level, run = level + 1, 0
        elif level > 1 and -run >= WRONG_TO_MOVE_DOWN:
            level, run = level - 1, 0
        self.levels[seen.skill], self.runs[seen.skill] = level, run


def _evidence(trap: str, matched: dict[str, float], correct: bool) -> float:
    """A wrong answer that a likelier trap also explains says little about this one."""
    if trap not in matched:
        return log(1 - HELD) if correct else log(0.6)
    otherwise = 1 - (1 - BY_CHANCE) * prod(1 - HELD * chance for other, chance in matched.items() if other != trap)
    return log(1 - (1 - HELD) * (1 - otherwise)) - log(otherwise)
