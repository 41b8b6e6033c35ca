"""What a trainee has been taught so far, and whether a question stays within it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from ..drills.incidents import INCIDENTS
from ..drills.question import Question
from ..drills.skills import SKILLS, TRAPS
from ..engine.games import GAMES
from ..engine.rulebooks import Rulebook
from .path import LESSONS, UNITS, Lesson, Step

# Whoever has met one of these knows what to do with an all-in player at the table.
_ALL_IN_TRAPS = {
    "all-in-next-card",
    "all-in-second-best",
    "short-all-in-as-full",
    "all-in-plays-for-all",
    "ineligible-hand",
}


@dataclass(frozen=True)
class Taught:
    # Each a skill, and a game in which it can be asked.
    skills: frozenset[tuple[str, str]] = frozenset()
    traps: frozenset[str] = frozenset()
    incidents: frozenset[str] = frozenset()

    def __or__(self, other: "Taught") -> "Taught":
        return Taught(self.skills | other.skills, self.traps | other.traps, self.incidents | other.incidents)

    def has(self, skill: str) -> bool:
        return any(one == skill for one, _game in self.skills)

    def games_for(self, skill: str, games: Iterable[str]) -> tuple[str, ...]:
        return tuple(game for game in games if (skill, game) in self.skills)

    def games_in(self, games: Iterable[str]) -> tuple[str, ...]:
        """Those of these games in which anything has been taught."""
        return tuple(game for game in games if any(one == game for _skill, one in self.skills))

    def allows(self, question: Question) -> bool:
        """Whether all that a question turns on, and all that its table shows, has been taught."""
        hand, skill, incident = question.situation.hand, question.skill.id, question.situation.facts.incident
        return (
            (skill, hand.table.game.id) in self.skills
            and all(trap in self.traps or TRAPS[trap].basic for trap in question.traps)
            and (incident not in INCIDENTS or incident in self.incidents)
            and not (any(player.all_in for player in hand.players) and self.traps.isdisjoint(_ALL_IN_TRAPS))
            and not (hand.common and not self.has("shared-river") and not any("common" in trap for trap in self.traps))
            and not (skill == "next-bet" and hand.round.open_pairs and not self.knows_double_bet)
        )

    @property
    def knows_double_bet(self) -> bool:
        return self.has("double-bet") or not self.traps.isdisjoint(("one-size-only", "small-after-big"))


EVERYTHING = Taught(
    frozenset((skill, game) for skill in SKILLS for game in GAMES), frozenset(TRAPS), frozenset(INCIDENTS)
)


def taught_by(steps: Collection[Step], rules: Rulebook) -> Taught:
    """What these steps teach. Once a game's unit is done, the other skills taught hold in that game too."""
    own = [step for step in steps if step.skill and not step.book]
    games = [
        game
        for unit in UNITS.values()
        if all(
            step in steps for lesson in unit.lessons if lesson.kind == "lesson" for step in lesson.steps_under(rules)
        )
        for game in unit.games
    ]
    return Taught(
        frozenset((step.skill, game) for step in own for game in (step.game, *games)),
        frozenset(trap for step in own for trap in step.traps),
        frozenset(step.incident for step in own if step.incident),
    )


@lru_cache(maxsize=256)
def taught_in(lesson_ids: tuple[str, ...], rules: Rulebook) -> Taught:
    """What the main steps of these lessons teach. A check asks; it does not teach."""
    lessons = [LESSONS[name] for name in lesson_ids if name in LESSONS and LESSONS[name].kind == "lesson"]
    return taught_by({step for lesson in lessons for step in lesson.steps_under(rules)}, rules)


@lru_cache(maxsize=1024)
def taught_up_to(lesson: Lesson, step: Step, rules: Rulebook) -> Taught:
    """What someone who has followed the path knows at this step. They may have left out earlier fine points."""
    earlier = list(LESSONS.values())[: list(LESSONS).index(lesson.id)]
    steps = {one for before in earlier for one in before.steps_under(rules)}
    steps |= {one for one in lesson.steps[: step.number] if one.applies(rules) and (step.fine or not one.fine)}
    own = Taught(frozenset([(step.skill, step.game)]), frozenset(step.traps))
    return taught_by(steps, rules) | own
