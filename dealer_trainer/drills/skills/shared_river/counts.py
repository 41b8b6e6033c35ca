"""Counting down the deck, rightly and with each wrong habit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from ....engine import MOST_PLAYERS, River, unsettled
from ....engine.last_card import BURNS, count_down
from ...toolkit import Facts


@dataclass(frozen=True, kw_only=True)
class StubFacts(Facts):
    # The size of the stub, when the trainee need not count it.
    stub: int | None = None


FEWEST_TO_RUN_SHORT = 7


class Count(NamedTuple):
    """All that the last card depends on, so that a deal can be chosen before it is played."""

    short_deck: str
    players: int
    # The street on which each of the others folded, which is also the number of cards they took.
    folds: tuple[int, ...]
    counted_for_you: bool

    def river(self, miscount: int = 0) -> River:
        """How the last card is dealt if the stub is thought `miscount` larger. A counted stub cannot be miscounted."""
        dealt = 6 * self.players + sum(self.folds) - (0 if self.counted_for_you else miscount)
        return count_down(self.short_deck, self.players, dealt).river

    @property
    def stub(self) -> int:
        return count_down(self.short_deck, self.players, 6 * self.players + sum(self.folds)).stub


def _only_when_eight(count: Count) -> River:
    return "normal" if count.river() == "common" and count.players < MOST_PLAYERS else count.river()


def _always_when_eight(count: Count) -> River:
    return "common" if count.players + len(count.folds) == MOST_PLAYERS else count.river()


def _no_spare_cards(count: Count) -> River:
    if count.short_deck == "no-burns":
        return count.river()
    return "normal" if count.stub >= count.players else "reshuffle" if count.stub + BURNS >= count.players else "common"


HABITS: dict[str, Callable[[Count], River]] = {
    "always-when-eight": _always_when_eight,
    "only-when-eight": _only_when_eight,
    "folded-cards-forgotten": lambda count: count.river(sum(count.folds)),
    "folded-counted-as-six": lambda count: count.river(sum(count.folds) - 6 * len(count.folds)),
    "burns-forgotten": lambda count: count.river(0 if count.short_deck == "no-burns" else BURNS),
    "two-spare-cards": _no_spare_cards,
}
BASIC_HABIT = "always-when-eight"


@cache
def counts_with(short_deck: str, size: int | None, counted: bool, trap_id: str | None, river: River) -> list[Count]:
    """Every way for a full table to reach the river with this answer and this trap, or with none."""
    found = []
    for dealt_in in [size] if size else range(FEWEST_TO_RUN_SHORT, MOST_PLAYERS + 1):
        for folded in range(dealt_in - 2):
            for folds in combinations_with_replacement(range(3, 7), folded):
                count = Count(short_deck, dealt_in - folded, folds, counted)
                if count.river() != river or unsettled.one_spare_card(short_deck, count.players, count.stub):
                    continue
                traps = {name for name, habit in HABITS.items() if habit(count) != river}
                if trap_id in traps if trap_id else traps <= {BASIC_HABIT}:
                    found.append(count)
    return found
