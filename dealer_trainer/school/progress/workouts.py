"""The rounds that progress deals: placement, today's practice, the sprint, and going back over a mistake."""

from dataclasses import asdict, replace
from datetime import timedelta
from random import Random

from sqlalchemy import exists, func, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from ...drills.generator import questions
from ...drills.question import Question, from_snapshot
from ...drills.selection import Selection, plans
from ...drills.skills import SKILL_OF_TRAP, TRAPS
from ...engine.games import GAMES
from ...errors import Refusal
from ..runs import starting as rounds
from ..storage.items import linked_item, new_item
from ..storage.tables import Item, Person, Round, Slot, StoredAnswer, now
from . import coach
from .records import learner_of

TODAY_LENGTH = 20
MORE_LIKE_THIS = 5
SPRINT = timedelta(minutes=3)
SPRINT_SKILLS = ("bring-in", "first-to-act", "double-bet", "shared-river")
# More than anyone can answer in the time.
SPRINT_LENGTH = 300


def start_today(db: Session, person: Person, selection: Selection, rng: Random, *, place: bool) -> Round:
    """A newcomer is placed first, unless they have skipped it."""
    coached = exists().where(
        Round.person_id == person.id, Round.mode.in_(("placement", "today")), StoredAnswer.round_id == Round.id
    )
    if place and not db.scalar(select(coached)):
        asked = [(None, linked_item(question)) for question in coach.placement(selection, rng)]
        return rounds.start(db, Round(person_id=person.id, mode="placement", selection=selection.as_data()), asked)
    return _open_ended(db, Round(person_id=person.id, mode="today", length=TODAY_LENGTH), selection)


def start_sprint(db: Session, person: Person, selection: Selection) -> Round:
    started = Round(person_id=person.id, mode="sprint", length=SPRINT_LENGTH, ends_at=now() + SPRINT)
    return _open_ended(db, started, replace(selection, skills=SPRINT_SKILLS, level=2))


def best_sprint(db: Session, person: Person, but: Round | None = None) -> int:
    own = (Round.person_id == person.id, Round.mode == "sprint", Round.id != (but.id if but else 0))
    return db.scalar(select(func.max(Round.marks)).where(*own)) or 0


def deal_slot(db: Session, round_: Round, position: int, rng: Random) -> None:
    """An open-ended round deals each question when it is reached, knowing the answers before it."""
    selection, why = Selection.from_data(round_.selection or {}), None
    if round_.mode == "today":
        question, pick = coach.next_question(learner_of(db, round_.person), selection, now(), rng)
        why = asdict(pick)
    else:
        question = next(questions(selection, rng))
    db.add(Slot(round_id=round_.id, position=position, item=linked_item(question), why=why))
    try:
        db.commit()
    except IntegrityError:
        # Another tab dealt it first.
        db.rollback()


def retry(db: Session, person: Person, answer: StoredAnswer) -> Round:
    item = new_item([_asked(db, answer)])
    return rounds.start(db, Round(person_id=person.id, mode="retry"), [(None, item)])


def more_like(db: Session, person: Person, answer: StoredAnswer, rng: Random) -> Round:
    """The same skill, game and book, with the trap that was fallen into, or else the one it was dealt for."""
    asked = _asked(db, answer)
    trap, table = next(reversed(answer.traps_matched), asked.aim), asked.situation.hand.table
    selection = Selection((asked.skill.id,), (table.game.id,), table.rules, asked.level)
    try:
        return rounds.deal_round(
            db, person, for_trap(selection, trap) if trap in TRAPS else selection, MORE_LIKE_THIS, rng
        )
    except Refusal:
        # A whole hand checks wagers even where the irregularity drill is not offered.
        return rounds.deal_round(db, person, replace(selection, skills=("next-bet",)), MORE_LIKE_THIS, rng)


def for_trap(selection: Selection, trap: str) -> Selection:
    """In the chosen games if it arises there, else in any."""
    wanted = replace(selection, skills=(SKILL_OF_TRAP[trap].id,), traps=(trap,), level=2 if TRAPS[trap].basic else 3)
    try:
        plans(wanted)
    except Refusal:
        return replace(wanted, games=tuple(GAMES))
    return wanted


def _asked(db: Session, answer: StoredAnswer) -> Question:
    return from_snapshot(db.get_one(Item, answer.item_id).steps[answer.step])


def _open_ended(db: Session, started: Round, selection: Selection) -> Round:
    plans(selection)
    started.selection = selection.as_data()
    db.add(started)
    db.commit()
    return started
