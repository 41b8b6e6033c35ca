"""Practice rounds: dealing them, and recording each answer once."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import islice
from random import Random

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from ..drills.generator import questions
from ..drills.question import Question
from ..drills.selection import Selection
from ..drills.situation import Answer
from .items import linked_item
from .tables import Item, Person, Round, Slot, StoredAnswer, now

LENGTHS = (10, 20, 50)
# A question left open overnight should not swamp a round's time.
LONGEST_ANSWER = timedelta(minutes=10)


def deal_round(db: Session, person: Person, selection: Selection, length: int, rng: Random) -> Round:
    items = [linked_item(question) for question in islice(questions(selection, rng), length)]
    return start_round(db, person, items, selection)


def start_round(db: Session, person: Person, items: Sequence[Item], selection: Selection | None = None) -> Round:
    steps = [(item, step) for item in items for step in range(len(item.steps))]
    started = Round(person_id=person.id, length=len(steps), selection=selection and selection.as_data())
    db.add(started)
    db.flush()
    db.add_all(
        Slot(round_id=started.id, position=position, item=item, step=step)
        for position, (item, step) in enumerate(steps, 1)
    )
    db.commit()
    return started


def find_round(db: Session, token: str) -> Round | None:
    return db.scalar(select(Round).where(Round.token == token))


def slot_at(db: Session, round_: Round, position: int) -> Slot | None:
    return db.get(Slot, (round_.id, position)) if 1 <= position <= round_.length else None


def answers_in(db: Session, round_: Round) -> list[StoredAnswer]:
    query = select(StoredAnswer).where(StoredAnswer.round_id == round_.id).order_by(StoredAnswer.position)
    return list(db.scalars(query))


def start_clock(db: Session, slot: Slot) -> None:
    """From the first showing only, so that a reload buys no time."""
    if slot.shown_at is None:
        slot.shown_at = now()
        db.commit()


def time_open(slot: Slot) -> timedelta:
    return max(min(now() - slot.shown_at, LONGEST_ANSWER), timedelta()) if slot.shown_at else timedelta()


def record(db: Session, round_: Round, slot: Slot, question: Question, given: Answer) -> bool:
    """False if the slot already has an answer, which stands."""
    grade, table = question.grade(given), question.situation.hand.table
    db.add(
        StoredAnswer(
            round_id=slot.round_id,
            position=slot.position,
            person_id=round_.person_id,
            item_id=slot.item_id,
            step=slot.step,
            skill=question.skill.id,
            game=table.game.id,
            rulebook=table.rules.id,
            level=question.level,
            given=given,
            correct=grade.right,
            traps_contained=list(question.traps),
            traps_matched=list(grade.matched),
            milliseconds=time_open(slot) // timedelta(milliseconds=1),
        )
    )
    try:
        db.commit()
    except IntegrityError:
        db.rollback()
        return False
    return True
