"""A skill whose question is a real hand cut at a moment, and how the box meets it in a whole hand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from random import Random
from typing import Generic

from ..cardroom.room import Room, RoomTable
from ..engine import Hand
from ..i18n import Translator
from .answers.kind import AnswerT
from .cues import Cue, Slip
from .situation import Answer, FactsT, Situation
from .skill import BaseSkill
from .table.view import TableView, table_view
from .trap import ALL_INS, COMMON_CARD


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
    # By skill, and by anything else that a skill counts.
    asked: Counter[str] = field(default_factory=Counter)


class HandSkill(BaseSkill[AnswerT, Situation[FactsT]], Generic[AnswerT, FactsT]):
    """A skill that rules on a hand. The engine deals its cards and judges its actions."""

    # When a whole hand asks it; None if that never does.
    stage: Stage | None = None

    def situations(self, hand: Hand) -> list[Situation[FactsT]]:
        """Each way that this skill can be asked at this very moment of any hand; usually none."""
        return []

    def stop_at(self, ahead: Sequence[Hand], so_far: HandSoFar) -> Situation[FactsT] | None:
        """What a whole hand is marked on at the first of these moments. By default it is once, as soon as can be."""
        return None if so_far.asked[self.id] else next(iter(self.situations(ahead[0])), None)

    def errors_at(self, ahead: Sequence[Hand], room: Room, rng: Random) -> Iterable[tuple[str, Situation[FactsT]]]:
        """What could go wrong at the first of these moments and leave the others as they are, each with its kind."""
        return ()

    def oddities_at(self, ahead: Sequence[Hand], room: Room, rng: Random) -> Iterable[tuple[str, Situation[FactsT]]]:
        """The same for what is legal, and may not look it."""
        return ()

    def cue(self, situation: Situation[FactsT], ahead: Sequence[Hand]) -> Cue:
        """How its question comes up in the box. `ahead` is the hand from that moment on."""
        return Cue()

    def slip_at(self, hand: Hand, slip: Slip, rng: Random) -> tuple[Situation[FactsT], AnswerT] | None:
        """The question that a slip at this moment is charged to, with the wrong answer, if it is this skill's."""
        return None

    def fits(self, situation: Situation[FactsT]) -> bool:
        return situation in self.situations(situation.hand)

    def view(self, situation: Situation[FactsT], _: Translator) -> TableView:
        return table_view(situation.hand, _)

    def needs(self, situation: Situation[FactsT]) -> set[str]:
        hand = situation.hand
        shown = {ALL_INS: any(player.all_in for player in hand.players), COMMON_CARD: hand.common}
        return {matter for matter, is_shown in shown.items() if is_shown}

    def room_shown(self, situation: Situation[FactsT], room: Room) -> Room:
        table = situation.hand.table
        # No spread is dealt unasked, so another question like this one needs its table.
        tables = (RoomTable(table.stakes),) if table.is_spread else ()
        return Room(tables=tables, chips=room.chips).dealing(table)

    def wrong_answers(self, situation: Situation[FactsT], room: Room) -> dict[str, Answer]:
        table = situation.hand.table
        at_its_table = replace(room.dealing(table), only_stakes=table.stakes, players=len(table.stacks))
        return super().wrong_answers(situation, at_its_table)
