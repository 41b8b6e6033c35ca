"""A real hand, cut at the moment that a question is about."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..engine.hand import Hand
from ..engine.rulebooks import Rulebook
from ..engine.showdown import Award, awards

# Answers are plain JSON values, so that they can be stored and compared as they are.
Answer = Any


@dataclass(frozen=True)
class Situation:
    hand: Hand
    # What the question adds to the hand, such as a counted stub. JSON values only.
    facts: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def awards(self) -> list[Award]:
        """Kept, because every showdown trap starts from the right awards."""
        return awards(self.hand)

    def under(self, rules: Rulebook) -> "Situation":
        return Situation(self.hand.under(rules), self.facts)
