"""A skill whose question is a real hand cut at a moment, and where a whole hand stops to ask it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from random import Random
from typing import Generic, Literal

from ..cardroom.room import Room
from ..engine import Action, Hand
from ..i18n import Translator
from .answers.kind import AnswerT
from .situation import Answer, FactsT, Situation
from .skill import BaseSkill
from .table.view import TableView, table_view
from .trap import ALL_INS, COMMON_CARD

# The dealer checks the first wager of a hand, and about this share of the others.
CHECKED_WAGERS = 0.25
MOST_CHECKED_WAGERS = 3

# A wager may be made out of turn, at the wrong size or rightly; or the dealer is asked what it may be.
WagerCheck = Literal["turn", "size", "right", "ask"]
_WAGER_CHECKS: tuple[WagerCheck, ...] = ("turn", "size", "right", "right", "ask")


class Stage(IntEnum):
    """The order of a dealer's work, where one moment of a whole hand holds several decisions."""

    CHIPS = auto()
    RAKE = auto()
    ROUTINE = auto()
    BETTING = auto()
    CARDS = auto()
    AWARD = auto()


@dataclass
class HandSoFar:
    """What one whole hand has asked so far."""

    room: Room
    rng: Random
    # By skill, and by topic.
    asked: Counter[str] = field(default_factory=Counter)
    # The seat that started the last round, and the streets on which the dealer has had to say who starts.
    last_starter: int | None = None
    starter_named_on: set[int] = field(default_factory=set)
    # By the number of actions before each wager.
    _checks: dict[int, WagerCheck | None] = field(default_factory=dict)

    def check_on(self, hand: Hand, action: Action) -> WagerCheck | None:
        """How the next action is checked, if it is a wager that is. It is drawn once, so that all skills agree."""
        place = len(hand.actions)
        if action.verb == "wager" and place not in self._checks:
            self._checks[place] = self._draw_check()
        return self._checks.get(place)

    def _draw_check(self) -> WagerCheck | None:
        checked = sum(map(bool, self._checks.values()))
        if checked < MOST_CHECKED_WAGERS and self.rng.random() < (CHECKED_WAGERS if checked else 1):
            return self.rng.choice(_WAGER_CHECKS)
        return None


class HandSkill(BaseSkill[AnswerT, Situation[FactsT]], Generic[AnswerT, FactsT]):
    """A skill that rules on a hand. The engine deals its cards and judges its actions."""

    # When a whole hand asks it; None if that never does.
    stage: Stage | None = None

    def situations(self, hand: Hand) -> list[Situation[FactsT]]:
        """Each way that this skill can be asked at this very moment of any hand; usually none."""
        return []

    def stop_at(self, hand: Hand, so_far: HandSoFar) -> Situation[FactsT] | None:
        """What a whole hand asks at this moment. By default it asks once, as soon as it can."""
        return None if so_far.asked[self.id] else next(iter(self.situations(hand)), None)

    def stop_before(self, hand: Hand, action: Action, so_far: HandSoFar) -> Situation[FactsT] | None:
        """What a whole hand asks about the action that comes next. Only the first skill to ask does."""
        return None

    def leaves_bets(self, situation: Situation[FactsT]) -> bool:
        """Whether the last round's bets must still lie in front of the players when a whole hand asks this."""
        return False

    def fits(self, situation: Situation[FactsT]) -> bool:
        return situation in self.situations(situation.hand)

    def view(self, situation: Situation[FactsT], _: Translator) -> TableView:
        return table_view(situation.hand, _)

    def needs(self, situation: Situation[FactsT]) -> set[str]:
        hand = situation.hand
        shown = {ALL_INS: any(player.all_in for player in hand.players), COMMON_CARD: hand.common}
        return {matter for matter, is_shown in shown.items() if is_shown}

    def room_shown(self, situation: Situation[FactsT], room: Room) -> Room:
        return Room(chips=room.chips).dealing(situation.hand.table)

    def wrong_answers(self, situation: Situation[FactsT], room: Room) -> dict[str, Answer]:
        table = situation.hand.table
        at_its_table = replace(room.dealing(table), only_stakes=table.stakes, players=len(table.stacks))
        return super().wrong_answers(situation, at_its_table)
