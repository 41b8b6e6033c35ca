"""The runs that progress deals: placement, today's practice, the sprint, and going back over a mistake."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from sqlalchemy.orm import Session

from ...drills.generator import questions
from ...drills.question import Question
from ...drills.selection import Selection, plans
from ...drills.skills import SKILL_OF_TRAP, TRAPS, trap_to_work_on
from ...engine.games import GAMES
from ...errors import Refusal
from ...i18n import N_
from ...lessons.examples import question_for
from ...lessons.path import UNITS
from ...lessons.placement import Placing, placing
from ..runs import clock, finding, marks, slots
from ..runs.modes import FIXED_PLACEMENT, PLACEMENT, RETRY, SPRINT, TODAY, WHOLE_HAND, Mode, mode_of
from ..runs.starting import DRILL_LENGTHS, NewRun, deal_drill
from ..runs.whole_hands import deal_whole_hand
from ..sets.dealing import Setup, section
from ..storage.tables import Entry, Item, Person, Run, RunSettings, Slot, now
from ..storage.transactions import unlocked
from . import coach, past_answers
from .learner import Learner
from .lesson_places import path_of

MORE_LIKE_THIS = 5
PLACEMENTS = (PLACEMENT, FIXED_PLACEMENT)
SPRINT_SKILLS = ("bring-in", "first-to-act", "double-bet", "shared-river")


def unfinished_daily_run(db: Session, person: Person, selection: Selection, modes: Sequence[Mode]) -> Run | None:
    """The placement or daily run to take up again, unless the games or the rulebook have changed since."""
    runs = finding.unfinished(db, person, modes, most=1)
    return next((run for run in runs if run.settings and run.settings.selection == selection), None)


def has_practice(db: Session, person: Person, selection: Selection) -> bool:
    """Whether today's practice has anything to deal to this person."""
    taught = path_of(db, person, selection.rules).taught(past_answers.learner_of(db, person))
    return bool(coach.open_to_practice(selection, taught))


def skip_placement(db: Session, person: Person) -> None:
    """Take a person's word that they know it all."""
    person.placed_in = list(UNITS)
    for run in finding.unfinished(db, person, PLACEMENTS):
        clock.hand_in(run)


def deal_placement(selection: Selection) -> NewRun:
    return NewRun(PLACEMENT, settings=RunSettings(selection))


def place(db: Session, run: Run) -> None:
    """Take in a placement's latest answer: note the units passed, and end it if it has its answer."""
    answered, found = _placing(db, run)
    run.person.placed_in = [unit for unit in UNITS if unit in (*found.passed, *(run.person.placed_in or ()))]
    if found.next is None:
        run.length = answered
        clock.hand_in(run)


def _placing(db: Session, run: Run) -> tuple[int, Placing]:
    assert run.settings
    answers = [mark.right for mark in marks.marks_in(db, run) if mark.slot.answer]
    return len(answers), placing(answers, run.settings.selection.rules)


def deal_today(selection: Selection) -> NewRun:
    return _open_ended(TODAY, selection)


def deal_sprint(selection: Selection) -> NewRun:
    return _open_ended(SPRINT, replace(selection, skills=SPRINT_SKILLS, level=2))


def deal_another(last: Run, usual: Selection, rng: Random) -> NewRun:
    """Deal the run that follows a finished one: another like it, or else the usual drill."""
    mode = mode_of(last)
    if mode in (*PLACEMENTS, TODAY):
        return deal_today(usual)
    if mode is SPRINT:
        return deal_sprint(usual)
    if last.settings is None:
        return deal_drill(usual, DRILL_LENGTHS[0], rng)
    if mode is WHOLE_HAND:
        return deal_whole_hand(last.settings, rng)
    return deal_drill(last.settings.selection, last.length, rng)


def best_sprint(db: Session, person: Person, but: Run | None = None) -> int:
    sprints = finding.in_mode(db, person, SPRINT)
    return max((sprint.score.right for sprint in marks.results(db, sprints) if sprint.run is not but), default=0)


def deal_slot(db: Session, run: Run, position: int, rng: Random) -> None:
    """Deal an open-ended run's next question, now that the answers before it are known."""
    assert run.settings
    learner, reason, selection = None, None, run.settings.selection
    with unlocked(db):
        if mode_of(run).coached:
            learner = past_answers.learner_of(db, run.person)
            taught = path_of(db, run.person, selection.rules).taught(learner)
            question, reason = coach.next_question(learner, selection, now(), rng, taught)
        elif mode_of(run) is PLACEMENT and (probe := _placing(db, run)[1].next):
            question = question_for(*probe, selection.rules, rng.getrandbits(32), selection.house)
        else:
            question = next(questions(selection, rng))
    if learner:
        past_answers.remember(run.person, learner)
    # Another tab may have dealt it first.
    if slots.slot_at(db, run, position) is None:
        db.add(Slot(run_id=run.id, position=position, item=Item.of(question, linked=True), reason=reason))


def for_skill(db: Session, person: Person | None, usual: Selection, skill: str) -> Selection:
    """The drill that a tap on a skill starts: at their level, and in the games that they have learned it in, if any."""
    learner = past_answers.learner_of(db, person) if person else Learner()
    path = path_of(db, person, usual.rules)
    # Only lessons narrow it. Having tried a skill in one game is no reason to stay in that game.
    games = path.taught(Learner()).games_for(skill, usual.games) or usual.games
    return replace(usual, skills=(skill,), games=games, level=learner.level(skill))


def deal_retry(asked: Question) -> NewRun:
    return NewRun(RETRY, [Item.of(asked)])


def deal_more_like(asked: Question, fell_into: list[str], rng: Random) -> NewRun:
    """Deal the same skill, game and book, with the trap that was fallen into, or else the one it was dealt for."""
    trap, table = trap_to_work_on(fell_into, asked.aim), asked.situation.hand.table
    selection = Selection((asked.skill.id,), (table.game.id,), table.rules, asked.level, house=asked.house)
    try:
        return deal_drill(for_trap(selection, trap.id) if trap else selection, MORE_LIKE_THIS, rng)
    except Refusal:
        # A whole hand checks wagers even where the irregularity drill is not offered.
        return deal_drill(replace(selection, skills=("next-bet",)), MORE_LIKE_THIS, rng)


def deal_for_traps(usual: Selection, traps: Sequence[str], rng: Random, each: int = MORE_LIKE_THIS) -> list[Entry]:
    """Deal a set's worth of questions on these traps, shuffled."""
    dealt = []
    for trap in traps:
        # A trap met under another book may not arise under this one.
        with suppress(Refusal):
            dealt += section(Setup(usual.rules, house=usual.house), for_trap(usual, trap), each, rng)
    if not dealt:
        raise Refusal(N_("No trap stands out yet."))
    return rng.sample(dealt, len(dealt))


def for_trap(selection: Selection, trap: str) -> Selection:
    """The selection that drills one trap: in the chosen games if it arises there, else in any."""
    wanted = replace(selection, skills=(SKILL_OF_TRAP[trap].id,), traps=(trap,), level=2 if TRAPS[trap].basic else 3)
    try:
        plans(wanted)
    except Refusal:
        return replace(wanted, games=tuple(GAMES))
    return wanted


def _open_ended(mode: Mode, selection: Selection) -> NewRun:
    # A selection with no possible question is refused now, not at the first question.
    plans(selection)
    return NewRun(mode, settings=RunSettings(selection))
