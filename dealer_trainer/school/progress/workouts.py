"""The runs that progress deals: practice on what is needed, the sprint, and going back over a mistake."""

from dataclasses import replace
from random import Random

from sqlalchemy import select
from sqlalchemy.orm import Session

from ...cardroom.room import Room
from ...drills.generator import questions
from ...drills.question import Question
from ...drills.selection import Selection, plans
from ...drills.skills import SKILLS, trap_to_work_on
from ...engine import GAMES
from ...errors import Refusal
from ...lessons.examples import question_for
from ...lessons.taught import taught_in
from ..runs import clock, finding, marks, slots
from ..runs.modes import FOLLOW_UP, PLACEMENT, PLACEMENTS, RETRY, SPRINT, TODAY, Mode, mode_of
from ..runs.starting import NewRun, deal_drill
from ..sets import follow_ups
from ..storage.tables import Item, Person, PlanDay, Run, RunSettings, Slot, now
from ..storage.transactions import unlocked
from . import coach, house_review, past_answers, placements
from .learner import Learner
from .lesson_places import path_of
from .on_offer import open_to_practice
from .readiness import Evidence

MORE_LIKE_THIS = 5
SPRINT_SKILLS = tuple(skill.id for skill in SKILLS.values() if skill.in_sprint)
FALLBACK_SKILLS = tuple(skill.id for skill in SKILLS.values() if skill.is_fallback)


def unfinished_in_this_room(db: Session, person: Person, selection: Selection, mode: Mode) -> Run | None:
    """The run of this mode to take up again, unless their room has changed since. A plan keeps its own."""
    runs = finding.unfinished(db, person, [mode], most=1)
    return next((run for run in runs if run.settings == RunSettings(selection)), None)


def is_outdated(run: Run, usual: Selection) -> bool:
    """Whether a placement or daily run was started in a room that is no longer its person's."""
    return mode_of(run) in (*PLACEMENTS, TODAY) and not (run.settings and run.settings.selection == usual)


def pupil_of(db: Session, person: Person, room: Room) -> coach.Pupil:
    learner = past_answers.learner_of(db, person)
    path = path_of(db, person, room)
    evidence = Evidence(past_answers.recent(db, person.enrolment or person), room)
    return coach.Pupil(learner, evidence, path.taught(learner), path.presumed)


def has_practice(db: Session, person: Person, selection: Selection, learner: Learner) -> bool:
    """Whether the coach has anything to deal to this person."""
    taught = path_of(db, person, selection.room).taught(learner)
    return bool(open_to_practice(selection, taught))


def deal_today(selection: Selection, *, planned: bool = False) -> NewRun:
    return replace(_open_ended(TODAY, selection), settings=RunSettings(selection, planned=planned))


def deal_sprint(selection: Selection) -> NewRun:
    return _open_ended(SPRINT, replace(selection, skills=SPRINT_SKILLS, level=2))


def best_sprint(db: Session, person: Person, but: Run | None = None) -> int:
    sprints = finding.in_mode(db, person, SPRINT)
    return max((sprint.score.right for sprint in marks.results(db, sprints) if sprint.run is not but), default=0)


def deal_slot(db: Session, run: Run, position: int, usual: Selection, rng: Random) -> None:
    """Deal an open-ended run's next question, now that the answers before it are known; or end the run there.

    The coach deals in the `usual` room, which may have changed since the run was started.
    """
    assert run.settings
    selection = run.settings.selection
    pupil = reason = question = of_the_house = None
    with unlocked(db):
        if mode_of(run).coached and position % house_review.EVERY == 2:
            of_the_house = house_review.next_due(db, run, rng)
        if mode_of(run).coached and not of_the_house:
            lessons = db.scalar(select(PlanDay.lessons).where(PlanDay.practice_id == run.id))
            just_taught = taught_in(tuple(lessons), usual.room) if lessons else None
            pupil = replace(pupil_of(db, run.person, usual.room), just_taught=just_taught)
            question, reason = coach.next_question(pupil, usual, position, now(), rng) or (None, None)
            of_the_house = None if question else house_review.next_due(db, run, rng)
        elif mode_of(run) is PLACEMENT and (probe := placements.next_probe(db, run)):
            question = question_for(*probe, selection.room, rng.getrandbits(32))
        # A round has at least one question, even if all that it was for has been taken off their path.
        if not (question or of_the_house or (pupil and position > 1)):
            question = next(questions(selection, rng))
    if pupil:
        past_answers.remember(run.person, pupil.learner)
    # Another tab may have dealt it first.
    if slots.slot_at(db, run, position) or clock.is_over(run):
        return
    if item := Item.of(question) if question else of_the_house:
        db.add(Slot(run_id=run.id, position=position, item=item, reason=reason))
    else:
        run.length = position - 1
        clock.hand_in(run)


def ended_early(db: Session, run: Run) -> bool:
    """Whether the coach ended a finished round before its length."""
    mode = mode_of(run)
    planned = db.scalar(select(PlanDay.questions).where(PlanDay.practice_id == run.id)) if mode.coached else None
    return mode.coached and run.length < (planned or mode.open_length or 0)


def for_skill(db: Session, person: Person | None, usual: Selection, skill: str) -> Selection:
    """The drill that a tap on a skill starts: at their level, and in the games that they have learned it in, if any."""
    learner = past_answers.learner_of(db, person) if person else Learner()
    path = path_of(db, person, usual.room)
    # Only lessons narrow it. Having tried a skill in one game is no reason to stay in that game.
    games = path.taught(Learner()).games_for(skill, usual.room.games) or usual.room.games
    return replace(usual, skills=(skill,), level=learner.level(skill)).with_games(*games)


def deal_retry(item: Item, step: int) -> NewRun:
    return NewRun(RETRY, [item.alone(step)])


def deal_more_like(
    db: Session, person: Person, usual: Selection, asked: Question, fell_into: list[str], rng: Random
) -> NewRun:
    """Deal more like a question, with the trap that was fallen into, or else the one that it was dealt for."""
    trap = trap_to_work_on(fell_into, asked.aim)
    room = usual.room.like(asked.room)
    selection = Selection(room, (asked.skill.id,), asked.level)
    taught = path_of(db, person, room).taught(Learner())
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
