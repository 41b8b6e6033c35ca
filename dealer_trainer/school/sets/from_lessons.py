"""Dealing questions on what some lessons teach, with nothing untaught on the table."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random

from ...cardroom.room import Room
from ...drills.generator import questions
from ...drills.question import Question
from ...drills.selection import Selection, never_changes, plans
from ...drills.skills import SKILLS
from ...engine.games import GAMES
from ...errors import Refusal
from ...lessons.taught import Taught, taught_in
from ..storage.tables import Entry, Item
from .dealing import TRIES, section

# The share of questions that are dealt for a trap. The rest are dealt freely, so that no answer is worth guessing.
FOR_A_TRAP = 0.6


def deal_on_lessons(
    room: Room, so_far: tuple[str, ...], focus: tuple[str, ...], count: int, rng: Random
) -> list[Entry]:
    """Deal on the `focus` lessons, within all that the lessons `so_far` teach. The skills take turns.

    Where those teach nothing that can be asked, it deals on all the lessons so far, and failing that on anything.
    """
    taught = taught_in(so_far, room.rules)
    dealt: list[Question] = []
    for lessons in (focus, so_far):
        by_skill = _ways_to_ask(taught_in(lessons, room.rules), room)
        while by_skill and len(dealt) < count:
            for skill in rng.sample(list(by_skill), len(by_skill))[: count - len(dealt)]:
                if question := _one_of(by_skill[skill], taught, rng):
                    dealt.append(question)
                else:
                    del by_skill[skill]
    rest = section(Selection(room), count - len(dealt), rng) if len(dealt) < count else []
    return [Entry(item=Item.of(question)) for question in dealt] + rest


def _ways_to_ask(focus: Taught, room: Room) -> dict[str, list[Selection]]:
    """For each skill, a free selection and then one for each trap. The room's games are preferred."""
    games = focus.games_in(room.games) or tuple(GAMES)
    ways = {}
    for skill in SKILLS.values():
        if (its_games := focus.games_for(skill.id, games)) and skill.is_in_mixes(room):
            free = Selection(room.with_games(*its_games), (skill.id,))
            with suppress(Refusal):
                if not never_changes(plans(free)[skill]):
                    traps = [trap for trap in skill.traps if trap.id in focus.traps and not trap.basic]
                    ways[skill.id] = [free, *(replace(free, traps=(trap.id,), level=3) for trap in traps)]
    return ways


def _one_of(ways: list[Selection], taught: Taught, rng: Random) -> Question | None:
    """Deal in one of these ways. A trap that gives nothing is dropped from them."""
    while ways[1:] and rng.random() < FOR_A_TRAP:
        if question := one_within(way := rng.choice(ways[1:]), taught, rng):
            return question
        ways.remove(way)
    return one_within(ways[0], taught, rng) or one_within(replace(ways[0], level=1), taught, rng)


def one_within(selection: Selection, taught: Taught, rng: Random) -> Question | None:
    """Deal a question with nothing untaught in it, if a few tries give one."""
    with suppress(Refusal):
        return next(filter(taught.allows, islice(questions(selection, rng), TRIES)), None)
    return None
