"""What a whole hand is marked on: the decisions that it holds, and the errors and oddities that are laid over it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from ...cardroom.room import Room
from ...engine import Hand
from ...engine.opening import door_cards
from ..cues import Slip
from ..hand_skill import HandSkill, HandSoFar
from ..question import Question, met
from ..situation import Answer, Situation
from ..skills import HAND_SKILLS

# Errors and oddities stay this many actions apart, so that each has its own window.
APART = 4

_Skill = HandSkill[Any, Any]
_ASKING = sorted((skill for skill in HAND_SKILLS.values() if skill.stage), key=lambda skill: skill.stage or 0)


class Decision(NamedTuple):
    skill: _Skill
    situation: Situation[Any]

    @property
    def after_actions(self) -> int:
        return len(self.situation.hand.actions)

    @property
    def is_settled(self) -> bool:
        return not self.skill.unsettled(self.situation)


# By kind, such as a bet out of turn or a check-raise: each place in a hand where it could be.
Chances = dict[str, list[Decision]]


def decisions_in(moments: Sequence[Hand], room: Room, rng: Random) -> Iterator[Decision]:
    so_far = HandSoFar(room, rng)
    skills = _skills_at(moments[0])
    for place in range(len(moments)):
        for skill in skills:
            if situation := skill.stop_at(moments[place:], so_far):
                so_far.asked[skill.id] += 1
                yield Decision(skill, situation)


def chances_of_errors(moments: Sequence[Hand], room: Room, rng: Random) -> Chances:
    return _chances(moments, lambda skill, ahead: skill.errors_at(ahead, room, rng))


def chances_of_oddities(moments: Sequence[Hand], room: Room, rng: Random) -> Chances:
    return _chances(moments, lambda skill, ahead: skill.oddities_at(ahead, room, rng))


def some_of(
    chances: Chances, count: int, clear_of: Sequence[Decision], rng: Random, allowed: Callable[[Decision], bool]
) -> list[Decision]:
    """Up to this many, each of another kind. Every kind is as likely as the next, however seldom it has its chance."""
    chosen: list[Decision] = []
    for kind in rng.sample(list(chances), len(chances)):
        taken = [one.after_actions for one in (*clear_of, *chosen)]
        free = [one for one in chances[kind] if all(abs(one.after_actions - other) >= APART for other in taken)]
        if len(chosen) < count and (one := next(filter(allowed, rng.sample(free, len(free))), None)):
            chosen.append(one)
    return chosen


def slip_question(hand: Hand, slip: Slip, room: Room) -> tuple[Question, Answer] | None:
    """The question that a slip is charged to, with its wrong answer. None where the book does not grade it."""
    for skill in _skills_at(hand):
        if found := skill.slip_at(hand, slip, Random(len(hand.actions))):
            return met(skill, found[0], room), found[1]
    return None


def _skills_at(hand: Hand) -> list[_Skill]:
    return [skill for skill in _ASKING if skill.is_asked_at(hand.table.stakes)]


def _chances(
    moments: Sequence[Hand], offered: Callable[[_Skill, Sequence[Hand]], Iterable[tuple[str, Situation[Any]]]]
) -> Chances:
    chances: Chances = defaultdict(list)
    skills = _skills_at(moments[0])
    for place, hand in enumerate(moments):
        # With an upcard unknown, the table does not show whose turn it is.
        if hand.round_opening and len(door_cards(hand)) < len(hand.players):
            continue
        for skill in skills:
            for kind, situation in offered(skill, moments[place:]):
                if (chance := Decision(skill, situation)).is_settled:
                    chances[kind].append(chance)
    return chances
