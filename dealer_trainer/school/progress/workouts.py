"""The runs that progress deals: placement, today's practice, the sprint, and going back over a mistake."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from sqlalchemy.orm import Session

from ...drills.generator import questions
from ...drills.question import Question
from ...drills.selection import Selection, plans
from ...drills.skills import SKILLS, trap_to_work_on
from ...engine import GAMES
from ...errors import Refusal
from ...lessons.examples import question_for
from ...lessons.path import UNITS
from ...lessons.placement import Placing, placing
from ..runs import clock, finding, marks, slots
from ..runs.modes import FIXED_PLACEMENT, FOLLOW_UP, PLACEMENT, RETRY, SPRINT, TODAY, Mode, mode_of
from ..runs.starting import NewRun, deal_drill
from ..sets import follow_ups
from ..storage.tables import Item, Person, Run, RunSettings, Slot, now
from ..storage.transactions import unlocked
from . import coach, past_answers
from .learner import Learner
from .lesson_places import path_of

MORE_LIKE_THIS = 5
PLACEMENTS = (PLACEMENT, FIXED_PLACEMENT)
SPRINT_SKILLS = tuple(skill.id for skill in SKILLS.values() if skill.in_sprint)
FALLBACK_SKILLS = tuple(skill.id for skill in SKILLS.values() if skill.is_fallback)


def unfinished_daily_run(db: Session, person: Person, selection: Selection, modes: Sequence[Mode]) -> Run | None:
    """The placement or daily run to take up again, unless their room has changed since."""
    return next((run for run in finding.unfinished(db, person, modes, most=1) if not is_outdated(run, selection)), None)


def is_outdated(run: Run, usual: Selection) -> bool:
    """Whether a placement or daily run was started in a room that is no longer its person's."""
    return mode_of(run) in (*PLACEMENTS, TODAY) and not (run.settings and run.settings.selection == usual)


def has_practice(db: Session, person: Person, selection: Selection) -> bool:
    """Whether today's practice has anything to deal to this person."""
    taught = path_of(db, person, selection.room.rules).taught(past_answers.learner_of(db, person))
    return bool(coach.open_to_practice(selection, taught))


def skip_placement(db: Session, person: Person) -> None:
    """Take a person's word that they know it all."""
    person.placed_in = list(UNITS)
    for run in finding.unfinished(db, person, PLACEMENTS):
        clock.hand_in(run)


def unskip(person: Person) -> None:
    """Put every unit back on a person's path."""
    if person.placed_in:
        person.placed_in = []


def deal_placement(selection: Selection) -> NewRun:
    return NewRun(PLACEMENT, settings=RunSettings(selection))


def place(db: Session, run: Run) -> None:
    """Take in a placement's latest answer: note the units passed, and end it if it has its answer.

    A finished placement replaces any earlier one, and their word that they know it all.
    """
    answered, found = _placing(db, run)
    earlier = (run.person.placed_in or ()) if found.next else ()
    run.person.placed_in = [unit for unit in UNITS if unit in (*found.passed, *earlier)]
    if found.next is None:
        run.length = answered
        clock.hand_in(run)


def _placing(db: Session, run: Run) -> tuple[int, Placing]:
    assert run.settings
    answers = [mark.right for mark in marks.marks_in(db, run) if mark.slot.answer]
    return len(answers), placing(answers, run.settings.selection.room.rules)


def deal_today(selection: Selection) -> NewRun:
    return _open_ended(TODAY, selection)


def deal_sprint(selection: Selection) -> NewRun:
    return _open_ended(SPRINT, replace(selection, skills=SPRINT_SKILLS, level=2))


def best_sprint(db: Session, person: Person, but: Run | None = None) -> int:
    sprints = finding.in_mode(db, person, SPRINT)
    return max((sprint.score.right for sprint in marks.results(db, sprints) if sprint.run is not but), default=0)


def deal_slot(db: Session, run: Run, position: int, usual: Selection, rng: Random) -> None:
    """Deal an open-ended run's next question, now that the answers before it are known.

    The coach deals in the `usual` room, which may have changed since the run was started.
    """
    assert run.settings
    learner, reason, selection = None, None, run.settings.selection
    with unlocked(db):
        if mode_of(run).coached:
            learner = past_answers.learner_of(db, run.person)
            taught = path_of(db, run.person, usual.room.rules).taught(learner)
            question, reason = coach.next_question(learner, usual, now(), rng, taught)
        elif mode_of(run) is PLACEMENT and (probe := _placing(db, run)[1].next):
            question = question_for(*probe, selection.room, rng.getrandbits(32))
        else:
            question = next(questions(selection, rng))
    if learner:
        past_answers.remember(run.person, learner)
    # Another tab may have dealt it first.
    if slots.slot_at(db, run, position) is None:
        db.add(Slot(run_id=run.id, position=position, item=Item.of(question), reason=reason))


def for_skill(db: Session, person: Person | None, usual: Selection, skill: str) -> Selection:
    """The drill that a tap on a skill starts: at their level, and in the games that they have learned it in, if any."""
    learner = past_answers.learner_of(db, person) if person else Learner()
    path = path_of(db, person, usual.room.rules)
    # Only lessons narrow it. Having tried a skill in one game is no reason to stay in that game.
    games = path.taught(Learner()).games_for(skill, usual.room.games) or usual.room.games
    return replace(usual, skills=(skill,), level=learner.level(skill)).with_games(*games)


def deal_retry(asked: Question) -> NewRun:
    return NewRun(RETRY, [Item.of(asked)])


def deal_more_like(
    db: Session, person: Person, usual: Selection, asked: Question, fell_into: list[str], rng: Random
) -> NewRun:
    """Deal more like a question, with the trap that was fallen into, or else the one that it was dealt for."""
    trap = trap_to_work_on(fell_into, asked.aim)
    room = usual.room.like(asked.room)
    selection = Selection(room, (asked.skill.id,), asked.level)
    taught = path_of(db, person, room.rules).taught(Learner())
    try:
        dealt = follow_ups.more_like(asked, trap.id if trap else None, room, taught, MORE_LIKE_THIS, rng)
    except Refusal:
        # Only the box has a missing ante or a false stop, and it may ask a skill in a room that has no drill of it.
        nearest = selection if follow_ups.can_be_dealt(selection) else replace(selection, skills=FALLBACK_SKILLS)
        return deal_drill(nearest, MORE_LIKE_THIS, rng)
    selection = follow_ups.on_trap(selection, trap.id, asked.level) if trap else selection
    return NewRun(FOLLOW_UP, [Item.of(question) for question in dealt], RunSettings(selection))


def for_trap(db: Session, person: Person | None, usual: Selection, trap: str) -> Selection:
    """The selection that drills one trap: in their games if it arises there, else where it last caught them."""
    wanted = follow_ups.on_trap(usual, trap)
    if follow_ups.can_be_dealt(wanted):
        return wanted
    game = past_answers.game_last_caught_in(db, person, trap) if person else ""
    return wanted.with_games(game) if game else wanted.with_games(*GAMES)


def _open_ended(mode: Mode, selection: Selection) -> NewRun:
    # A selection with no possible question is refused now, not at the first question.
    plans(selection)
    return NewRun(mode, settings=RunSettings(selection))
