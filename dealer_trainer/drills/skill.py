"""What every skill provides: its ruling, its traps, and a way to deal toward them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Generic, NamedTuple

from ..cardroom.room import Room
from ..engine.hand import Hand
from ..engine.pots import pots
from ..engine.unsettled import Point
from ..formats.text import Raw
from ..i18n import Translator
from .answers.kind import AnswerKind, AnswerT
from .situation import Answer, Situation
from .view import Spotlight, TableView, table_view
from .words.explanation import Explanation


@dataclass(frozen=True)
class Trap:
    """A named wrong way to rule. A question contains it when it leads to a wrong answer there."""

    id: str
    name: str
    # What to do instead, in a sentence.
    remedy: str
    # The answer of a dealer who rules this way; None where the habit has nothing to say.
    answer: Callable[[Situation], Answer | None]
    arises: Callable[[Room], bool] = lambda room: True
    # A basic trap is in nearly every deal; levels count only the others, the situational ones.
    basic: bool = False
    # Whether getting it right under one rulebook says nothing about another.
    by_book: bool = False
    # The rulebook setting that decides it, which a hint states in place of the remedy.
    setting: str | None = None


@dataclass(frozen=True)
class Plan:
    """What to deal toward."""

    room: Room
    level: int
    trap: Trap | None
    # One of `Skill.outcomes`.
    outcome: Answer | None = None

    @property
    def trap_id(self) -> str | None:
        return self.trap.id if self.trap else None


class TargetTime(NamedTuple):
    """The seconds that an answer should take: a base, and more for each player still in and for each pot."""

    base: float
    per_player: float = 0
    per_pot: float = 0


class BaseSkill(ABC, Generic[AnswerT]):
    """One of a dealer's decisions, with the type of its answers."""

    id: str
    name: str
    summary: str
    # As for a trap, but for all of them.
    by_book = False
    # Whether `rule` covers every trap, so that a hint need not add a trap's own.
    rule_is_whole = False
    kind: AnswerKind[AnswerT]
    traps: tuple[Trap, ...]
    target: TargetTime

    @abstractmethod
    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        """Deal one hand toward the plan, and offer moments of it. The generator checks each."""

    @abstractmethod
    def situations(self, hand: Hand) -> list[Situation]:
        """Each way that this skill can be asked at this very moment of any hand; usually none."""

    @abstractmethod
    def answer(self, situation: Situation) -> AnswerT: ...

    @abstractmethod
    def prompt(self, situation: Situation, _: Translator) -> str: ...

    @abstractmethod
    def explain(self, situation: Situation, _: Translator) -> Explanation: ...

    @abstractmethod
    def rule(self, situation: Situation, _: Translator) -> str:
        """The rule to go by in this game and under this book, for a first hint. It names no seat and no amount."""

    @abstractmethod
    def what_matters(self, situation: Situation) -> Spotlight:
        """What stays bright for a second hint. It leaves the last step to the trainee."""

    def also_right(self, situation: Situation) -> tuple[AnswerT, ...]:
        """The answers besides the key that the book allows. None is offered, but a stored question may hold one."""
        return ()

    def call(self, situation: Situation, _: Translator) -> str:
        """What the dealer says aloud once it is ruled."""
        return ""

    def exported_facts(self, situation: Situation) -> dict[str, Raw]:
        """What `drills --format json` gives under `facts`, so that the key can be checked without us."""
        return {}

    def unsettled(self, situation: Situation) -> Point | None:
        return None

    def refusal(self, room: Room) -> str | None:
        """Why there is no such question in this room, as a marked message."""
        return None

    def is_in_mixes(self, room: Room) -> bool:
        """Whether it is dealt in this room without being asked for by name."""
        return True

    def outcomes(self, room: Room, level: int, trap: Trap | None) -> tuple[AnswerT | None, ...]:
        """The right answers that can be dealt, which are then dealt equally often; `(None,)` where there are many."""
        return (None,)

    def fits(self, situation: Situation) -> bool:
        """Whether a situation from a file is one of this skill's."""
        return situation in self.situations(situation.hand)

    def view(self, situation: Situation, _: Translator) -> TableView:
        return table_view(situation.hand, _)

    def target_seconds(self, situation: Situation, targets: Mapping[str, TargetTime] | None = None) -> float:
        """How long this question should take. `targets` are a class's own, by skill."""
        base, each_player, each_pot = (targets or {}).get(self.id, self.target)
        return base + each_player * len(situation.hand.still_in) + each_pot * len(pots(situation.hand))


# A skill as the rest of the program sees it, whatever its answers are.
Skill = BaseSkill[Answer]
