"""Dealing a round like the last one. What the trainee chose is kept; the rest follows today's room and level."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from sqlalchemy.orm import Session

from ...cardroom.room import Room
from ...drills.selection import Selection, better_mix
from ...drills.skills import SKILLS
from ...errors import Refusal
from ...i18n import N_
from ..runs import slots
from ..runs.modes import (
    FOLLOW_UP,
    GUIDED,
    HOUSE_REVIEW,
    IN_THE_BOX,
    MIX,
    PLACEMENTS,
    SPRINT,
    TODAY,
    WHOLE_HAND,
    mode_of,
)
from ..runs.numbering import Numbering
from ..runs.starting import DRILL_LENGTHS, HAND_COUNTS, NewRun, deal_drill, deal_hands
from ..sets.follow_ups import can_be_dealt
from ..storage.tables import Run
from . import house_review, workouts
from .lesson_places import path_of


def deal_another(db: Session, last: Run, usual: Selection, rng: Random, *, unprompted: bool = False) -> NewRun:
    """Deal the run that follows a finished one: another like it, or else the usual practice.

    `unprompted` makes Coached hands of Guided ones, in the same games.
    """
    mode = mode_of(last)
    if mode in (*PLACEMENTS, TODAY):
        return workouts.deal_today(usual)
    if mode is SPRINT:
        return workouts.deal_sprint(usual)
    if mode is HOUSE_REVIEW:
        return house_review.deal_round(db, last.person, None, rng)
    if last.settings is None:
        on_a_course = path_of(db, last.person, usual.room).course_lessons is not None
        return workouts.deal_today(usual) if on_a_course else deal_drill(usual, DRILL_LENGTHS[0], rng)
    selection = in_todays_room(last, usual)
    if mode in IN_THE_BOX:
        settings = replace(last.settings, selection=selection, lesson="", planned=False)
        way = WHOLE_HAND if unprompted and mode is GUIDED else mode
        return deal_hands(way, settings, max(Numbering(db, last).count, HAND_COUNTS[0]), rng)
    if mode is FOLLOW_UP:
        # Its game and rulebook were those of a missed question, and no choice of theirs.
        games = tuple(game for game in selection.room.games if game in usual.room.games) or usual.room.games
        selection = selection.with_games(*games).under(usual.room.rules)
        if selection == last.settings.selection and (first := slots.slot_at(db, last, 1)):
            return workouts.deal_more_like(db, last.person, usual, first.question, list(selection.traps), rng)
    plain = replace(selection, traps=())
    if last.usual != usual and can_be_dealt(plain) and better_mix(plain) is not None:
        raise Refusal(N_("In your room as it is now, this round’s answer would never change. Choose another drill."))
    if mode is MIX or len(selection.skills) != 1:
        return deal_drill(selection, last.length, rng, mode)
    if selection.traps:
        # A trap that no longer arises gives way to its skill.
        with suppress(Refusal):
            return deal_drill(selection, last.length, rng)
    return deal_drill(workouts.for_skill(db, last.person, usual, selection.skills[0]), last.length, rng)


def in_todays_room(run: Run, usual: Selection) -> Selection:
    """What a run was asked to deal, after any changes to the trainee's room since it was started."""
    assert run.settings
    chosen = run.settings.selection
    # A run that kept no note of its room is taken to have followed it.
    then = run.usual or chosen
    room = replace(
        usual.room,
        games=_kept(chosen.room.games, then.room.games, usual.room.games),
        rules=chosen.room.rules if then.room.rules == usual.room.rules else usual.room.rules,
        players=chosen.room.players,
    )
    skills = chosen.skills and _kept(chosen.skills, skills_in_mixes(then.room), skills_in_mixes(usual.room))
    return replace(chosen, room=room, skills=skills)


def skills_in_mixes(room: Room) -> tuple[str, ...]:
    return tuple(skill.id for skill in SKILLS.values() if skill.is_in_mixes(room))


def _kept(chosen: tuple[str, ...], offered_then: tuple[str, ...], offered_now: tuple[str, ...]) -> tuple[str, ...]:
    """What stands of a choice of games or skills. Choosing all that a room offered means whatever it offers."""
    if set(offered_then) == set(offered_now):
        return chosen
    if set(chosen) == set(offered_then):
        return offered_now
    return tuple(one for one in chosen if one in offered_now) or offered_now
