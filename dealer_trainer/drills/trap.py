"""A trap, which is a wrong dealer that can be run, and a plan to deal toward one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from ..cardroom.room import Room
from ..engine import BettingStructure
from .situation import Answer

# What a table may show only to a trainee who has been taught it.
ALL_INS = "all-ins"
COMMON_CARD = "common-card"
DOUBLE_BET = "double-bet"
SPREAD = "spread-limit"

# Deals toward a plan, and offers situations of its skill's type. The generator checks each.
Deal = Callable[["Plan", Random], Iterator[Any]]


@dataclass(frozen=True)
class Trap:
    """A named wrong way to rule. A question contains it when it leads to a wrong answer there."""

    id: str
    name: str
    # What to do instead, in a sentence.
    remedy: str
    # From a situation to the answer of a dealer who rules this way; None where the habit has nothing to say.
    answer: Callable[[Any], Answer | None]
    arises: Callable[[Room], bool] = lambda room: True
    # How to deal toward it, where its skill's plain deal would seldom hold it.
    deal: Deal | None = None
    # A basic trap is in nearly every deal; levels count only the others, the situational ones.
    basic: bool = False
    # Whether it never comes with a situational trap, and so is never level 3.
    alone: bool = False
    # The right answer, if that is the same wherever it is met.
    key: Answer | None = None
    # What its questions show, and so must be taught first. Its own lesson teaches that too.
    involves: str = ""
    # Those of its skill's topics in which it is met.
    topics: tuple[str, ...] = ()
    # The rulebook setting that decides it, which a hint states in place of the remedy.
    setting: str | None = None
    # Or the setting or trait that it only turns on. What is known of it holds under the books that agree on either.
    turns_on: str = ""
    # The one betting structure at which it is met, unless it is met at any: see `only_at`.
    structure: type[BettingStructure] | None = None


def only_at(structure: type[BettingStructure], *traps: Trap) -> tuple[Trap, ...]:
    """These traps, as ones that arise only at a room's tables of one betting structure."""

    def narrowed(trap: Trap) -> Trap:
        def arises(room: Room) -> bool:
            there = room.at(structure)
            return there is not None and trap.arises(there)

        return replace(trap, arises=arises, structure=structure)

    return tuple(map(narrowed, traps))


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
