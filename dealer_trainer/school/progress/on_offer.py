"""The skills and traps that can be practised in a room, and those that a dealer there must know."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from ...cardroom.room import Room
from ...drills.selection import Selection, never_changes, plans
from ...drills.skills import SKILLS
from ...engine import GAMES
from ...lessons.syllabus import lessons_for
from ...lessons.taught import EVERYTHING, Taught, taught_in
from ..sets.dealing import one_within
from ..sets.follow_ups import on_trap


@lru_cache(maxsize=512)
def traps_on_offer(selection: Selection) -> dict[str, list[str]]:
    offered = {}
    for skill, ways in plans(replace(selection, level=2)).items():
        situational = {plan.trap_id for plan in ways}
        basic = {trap.id for trap in skill.traps for plan in ways if trap.basic and trap.arises(plan.room)}
        offered[skill.id] = [trap.id for trap in skill.traps if trap.id in situational | basic]
    return offered


def open_to_practice(selection: Selection, taught: Taught) -> dict[str, Selection]:
    """Each skill that has been taught, with the selection narrowed to the games in which it was.

    Someone who has been taught none of the selection's games yet practises those that they have.
    """
    for games in (selection.room.games, tuple(GAMES)):
        narrowed = {skill: selection.with_games(*its) for skill in SKILLS if (its := taught.games_for(skill, games))}
        if found := {skill: one for skill, one in narrowed.items() if skill in traps_on_offer(one)}:
            return found
    return {}


@lru_cache(maxsize=512)
def needed_in(room: Room, game: str) -> dict[str, tuple[str, ...]]:
    """The skills that a game needs in a room, each with its traps. Fine points are left out, as lessons leave them."""
    selection = Selection(room.with_games(game), level=3)
    taught = taught_in(tuple(lesson.id for lesson in lessons_for(selection.room)), room)
    return {
        skill.id: tuple(trap for trap in traps_on_offer(selection).get(skill.id, ()) if trap in taught.traps)
        for skill, ways in plans(selection).items()
        if not never_changes(ways)
    }


@lru_cache(maxsize=4096)
def can_be_met(room: Room, trap: str) -> bool:
    """Whether a trap can be dealt. Odd stakes or house rules can rule one out in ways that only dealing shows."""
    return one_within(on_trap(Selection(room), trap, 2), EVERYTHING, Random(0)) is not None
