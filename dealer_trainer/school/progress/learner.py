"""What is known of one trainee, updated an answer at a time. It touches no database, so it can be simulated."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import lru_cache
from math import exp, log, prod
from typing import Literal, NamedTuple

import msgspec
from fsrs import Card, Rating, Scheduler

from ...cardroom.books import book_of
from ...drills.skills import SKILL_OF_TRAP, TRAPS, blamed_traps
from ...drills.trap import Trap
from ...formats.documents import digest_of
from ...formats.rulebooks import book_from_key
from ...formats.text import Raw

Trouble = Literal["missed", "helped", "slow"]
# These come back however quickly they were answered.
URGENT: tuple[Trouble, ...] = ("missed", "helped")

# A miss comes back within the round, twice, before it is spaced out over days.
_STEPS = (timedelta(seconds=45), timedelta(minutes=2))
SCHEDULER = Scheduler(learning_steps=_STEPS, relearning_steps=_STEPS, maximum_interval=60, enable_fuzzing=False)

# An answer this many times over its target was interrupted, and counts for accuracy only.
TIMED_UP_TO = 5
RIGHT_TO_MOVE_UP = {1: 2, 2: 3}
WRONG_TO_MOVE_DOWN = 4
WRONG_TO_STRUGGLE = 3
WEAKEST_SHOWN = 3

# How sure we are that a trainee holds a misconception, in log-odds. The bound lets a few answers change our mind.
PRIOR = -3.0
BOUND = 5.0
# How often a trap's answer is given by one who holds it, and by one who does not.
HELD = 0.85
BY_CHANCE = 0.03


class Observation(NamedTuple):
    """One answer, as progress reads it."""

    at: datetime
    skill: str
    game: str
    # As `book_key` gives it.
    rulebook: str
    level: int
    correct: bool
    contained: Sequence[str]
    matched: Sequence[str]
    milliseconds: int
    target_milliseconds: int
    placement: bool = False
    helped: bool = False
    # Whether the coach dealt it, from what had been taught.
    coached: bool = False
    # In the box, what the dealer did.
    conduct: str | None = None
    run_id: int = 0
    in_the_box: bool = False

    @property
    def timed(self) -> bool:
        return not self.helped and self.milliseconds <= TIMED_UP_TO * self.target_milliseconds

    @property
    def slow(self) -> bool:
        return self.timed and self.milliseconds > self.target_milliseconds


@dataclass
class Topic:
    """A skill, or a trap."""

    card: Card | None = None
    belief: float = PRIOR
    met: int = 0
    missed: int = 0
    misses_running: int = 0
    # The number of the answer that last met it.
    last_met: int = 0
    # What last went wrong, and when. Cleared once it is spaced out over days.
    trouble: Trouble | None = None
    troubled_at: datetime | None = None
    troubled_in_placement: bool = False

    @property
    def due(self) -> datetime | None:
        return self.card.due if self.card else None

    def is_due(self, now: datetime) -> bool:
        """Whether it is time to ask again. A miss not yet answered right is due however quickly that came."""
        return self.card is not None and (self.card.due <= now or (self.trouble in URGENT and self.card.step == 0))

    @property
    def chance(self) -> float:
        return 1 / (1 + exp(-self.belief))

    def meet(self, answer_number: int, *, missed: bool) -> None:
        self.met += 1
        self.missed += missed
        self.misses_running = self.misses_running + 1 if missed else 0
        self.last_met = answer_number

    def review(self, seen: Observation, right: bool) -> None:
        if not right or seen.slow:
            rating = Rating.Hard if right else Rating.Again
            self.trouble = "slow" if right else "helped" if seen.helped else "missed"
            self.troubled_at = seen.at
            self.troubled_in_placement = seen.placement
        else:
            rating = Rating.Good if self.card else Rating.Easy
        # With an id of its own, the library does not sleep to make one from the clock.
        card = self.card or Card(card_id=1, due=seen.at)
        self.card, _log = SCHEDULER.review_card(card, rating, max(seen.at, card.last_review or seen.at))
        if right and not seen.slow and self.card.step is None:
            self.trouble = None


@dataclass
class Learner:
    answers: int = 0
    topics: dict[str, Topic] = field(default_factory=dict)
    levels: dict[str, int] = field(default_factory=dict)
    # By skill: right answers in a row at its level, or wrong ones if negative.
    streaks: dict[str, int] = field(default_factory=dict)
    # The games of each skill, and the traps, that they have met in practice of their own choosing or their class's.
    practised: dict[str, list[str]] = field(default_factory=dict)
    practised_traps: list[str] = field(default_factory=list)
    # Of the answers that it has taken in; see `past_answers.learner_of`.
    fingerprint: str = ""

    def level(self, skill: str) -> int:
        return self.levels.get(skill, 1)

    def is_struggling(self, skill: str) -> bool:
        """Whether they have missed so many running, at the lowest level, that plain deals should come before traps."""
        return self.level(skill) == 1 and self.streaks.get(skill, 0) <= -WRONG_TO_STRUGGLE

    def topic(self, name: str, rulebook: str) -> Topic:
        """A skill's or trap's topic, made on first asking."""
        return self.topics.setdefault(name_under(name, rulebook), Topic())

    def observe(self, seen: Observation) -> None:
        self.answers += 1
        if not (seen.placement or seen.coached):
            self.practised[seen.skill] = sorted({*self.practised.get(seen.skill, ()), seen.game})
            self.practised_traps += [trap for trap in seen.contained if trap not in self.practised_traps]
        if seen.helped:
            self._bring_back(seen)
            return
        self._move_level(seen)
        blamed = [trap.id for trap in blamed_traps(seen.matched)]
        # An answer that is put down to another trap says nothing, either way, of a basic one that also leads to it.
        telling = [trap for trap in seen.contained if trap in TRAPS and (trap in blamed or trap not in seen.matched)]
        traps = {trap: self.topic(trap, seen.rulebook) for trap in telling}
        chances = {trap: traps[trap].chance for trap in blamed if trap in traps}
        for trap, topic in traps.items():
            fell = trap in chances
            topic.belief = min(max(topic.belief + _evidence(trap, chances, seen.correct), -BOUND), BOUND)
            topic.meet(self.answers, missed=fell)
            if fell or seen.correct:
                topic.review(seen, seen.correct)
        skill = self.topic(seen.skill, seen.rulebook)
        skill.meet(self.answers, missed=not seen.correct)
        # A miss that a trap explains is followed up there. The rest of a hand does not put another right.
        if not chances and not (seen.in_the_box and seen.correct and skill.trouble in URGENT):
            skill.review(seen, seen.correct)

    def weakest(self, rulebook: str) -> list[tuple[Trap, Topic]]:
        """The traps likeliest to be held, of those that have been fallen into and not since put right."""
        met = [(trap, self.topic(trap.id, rulebook)) for trap in TRAPS.values()]
        held = [pair for pair in met if pair[1].missed and pair[1].belief > PRIOR]
        return sorted(held, key=lambda pair: (-pair[1].belief, -pair[1].missed))[:WEAKEST_SHOWN]

    def has_put_right(self, names: list[str], rulebook: str) -> bool:
        """Whether these skills or traps have since been answered well enough to be spaced out again."""
        return not any(self.topic(name, rulebook).trouble for name in names)

    def as_data(self) -> Raw:
        """Return it as it is remembered, without the topics that were only asked about."""
        met = {name: topic for name, topic in self.topics.items() if topic.last_met}
        return msgspec.to_builtins(replace(self, topics=met))

    @classmethod
    def from_data(cls, data: Raw) -> "Learner":
        """Read a remembered learner. With none, or one of another shape, start afresh."""
        try:
            return msgspec.convert(data, cls)
        except msgspec.ValidationError:
            return cls()

    def _bring_back(self, seen: Observation) -> None:
        """Have a helped question's traps, or else its skill, asked again soon. It says nothing of what they believe."""
        traps = [trap for trap in seen.contained if trap in TRAPS and not TRAPS[trap].basic]
        for name in traps or [seen.skill]:
            self.topic(name, seen.rulebook).review(seen, right=False)
        for name in (*traps, seen.skill):
            self.topic(name, seen.rulebook).last_met = self.answers

    def _move_level(self, seen: Observation) -> None:
        level = self.level(seen.skill)
        streak = self.streaks.get(seen.skill, 0)
        if seen.level < level and seen.correct:
            return
        streak = max(streak, 0) + 1 if seen.correct else min(streak, 0) - 1
        if seen.correct and level < 3 and (streak >= RIGHT_TO_MOVE_UP[level] or seen.placement):
            level += 1
            streak = 0
        elif level > 1 and -streak >= WRONG_TO_MOVE_DOWN:
            level -= 1
            streak = 0
        self.levels[seen.skill] = level
        self.streaks[seen.skill] = streak


@lru_cache(maxsize=4096)
def name_under(name: str, rulebook: str) -> str:
    """A skill's or trap's name, made the same under all the books that have the same rule for it."""
    trap = TRAPS.get(name)
    if not trap or not (point := trap.setting or trap.turns_on or SKILL_OF_TRAP[name].turns_on):
        return name
    rules = book_from_key(rulebook)
    rule = (rules.settings | book_of(rules).traits)[point]
    return f"{name}@{digest_of(rule).hex()[:8]}"


def _evidence(trap: str, matched: dict[str, float], correct: bool) -> float:
    """How far an answer moves the belief in a trap. One that a likelier trap also explains moves it little."""
    if trap not in matched:
        return log(1 - HELD) if correct else log(0.6)
    otherwise = 1 - (1 - BY_CHANCE) * prod(1 - HELD * chance for other, chance in matched.items() if other != trap)
    return log(1 - (1 - HELD) * (1 - otherwise)) - log(otherwise)
