"""Walking through a whole hand, and letting each skill stop it to ask the dealer something."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from random import Random
from typing import Any

from ...cardroom.room import Room
from ...engine import Hand, Stakes
from ...engine.opening import door_cards
from ..hand_skill import HandSoFar, Stage
from ..situation import Situation
from ..skill import Skill
from ..skills import HAND_SKILLS

_ASKING = sorted((skill for skill in HAND_SKILLS.values() if skill.stage), key=lambda skill: skill.stage or 0)


def decision_points(moments: Sequence[Hand], room: Room, rng: Random) -> Iterator[tuple[Skill, Situation[Any]]]:
    so_far = HandSoFar(room, rng)
    is_fixed_limit = isinstance(moments[0].table.stakes, Stakes)
    asking = [skill for skill in _ASKING if is_fixed_limit or not skill.fixed_limit_only]
    for hand, after in zip_longest(moments, moments[1:]):
        for skill in asking:
            if situation := skill.stop_at(hand, so_far):
                so_far.asked[skill.id] += 1
                yield skill, situation
        # With an upcard unknown, the table does not show whose turn it is.
        if not after or not hand.to_act or (hand.round_opening and len(door_cards(hand)) < len(hand.players)):
            continue
        for skill in asking:
            if situation := skill.stop_before(hand, after.actions[-1], so_far):
                so_far.asked[skill.id] += 1
                yield skill, situation
                break


def stage_of(skill_id: str) -> Stage | None:
    """When a whole hand asks a skill."""
    return HAND_SKILLS[skill_id].stage if skill_id in HAND_SKILLS else None
