"""Rounds: dealing them, and recording each answer once."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import islice
from random import Random

from sqlalchemy import bindparam, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session, joinedload

from ...drills.generator import questions
from ...drills.playback import EXAM_PACE, pauses
from ...drills.question import Question
from ...drills.selection import Selection
from ...drills.situation import Answer
from ...errors import Refusal
from ...i18n import N_
from ..progress.coach import book_key
from ..storage.items import actions_before, linked_item, question_in
from ..storage.tables import DrillSet, Entry, Item, Person, Round, Slot, StoredAnswer, now
from . import marks

LENGTHS = (10, 20, 50)
SPRINT_PENALTY = timedelta(seconds=10)
# A question left open overnight should not swamp a round's time.
LONGEST_ANSWER = timedelta(minutes=10)

# Built once, because every answer runs them.
_BY_TOKEN = select(Round).where(Round.token == bindparam("token")).options(joinedload(Round.assignment))
_SLOT = select(Slot).where(Slot.round_id == bindparam("round_id"), Slot.position == bindparam("position"))


def deal_round(db: Session, person: Person, selection: Selection, length: int, rng: Random) -> Round:
    items = [linked_item(question) for question in islice(questions(selection, rng), length)]
    return start_round(db, person, items, selection)


def start_round(db: Session, person: Person, items: Sequence[Item], selection: Selection | None = None) -> Round:
    started = Round(person_id=person.id, selection=selection and selection.as_data())
    return start(db, started, [(None, item) for item in items])


def start_set(db: Session, started: Round, drill_set: DrillSet, contents: Sequence[tuple[Entry, Item]]) -> Round:
    """From here on the set is frozen."""
    if not contents:
        raise Refusal(N_("This set has no questions yet."))
    drill_set.attempted = True
    return start(db, started, [(entry.id, item) for entry, item in contents])


def find_round(db: Session, token: str) -> Round | None:
    return db.scalar(_BY_TOKEN, {"token": token})


def slot_at(db: Session, round_: Round, position: int) -> Slot | None:
    return db.scalar(_SLOT, {"round_id": round_.id, "position": position})


def answers_in(db: Session, round_: Round) -> list[StoredAnswer]:
    query = select(StoredAnswer).where(StoredAnswer.round_id == round_.id).order_by(StoredAnswer.position)
    return list(db.scalars(query))


def item_span(slot: Slot) -> range:
    """The positions that its item takes."""
    return range(slot.position - slot.step, slot.position - slot.step + len(slot.item.steps))


def pace_of(round_: Round) -> str:
    return str((round_.selection or {}).get("pace", EXAM_PACE))


def start_clock(db: Session, round_: Round, slot: Slot) -> bool:
    """From the first showing only, so that a reload buys no time. The simulated players' pauses cost none."""
    if slot.shown_at is not None:
        return False
    seconds = pauses(question_in(slot), actions_before(slot), pace_of(round_)) if slot.item.whole else 0
    slot.shown_at = now() + timedelta(seconds=seconds)
    if seconds:
        round_.ends_at = round_.ends_at and round_.ends_at + timedelta(seconds=seconds)
        round_.idle_seconds, round_.at_since = round_.idle_seconds + seconds, slot.shown_at
    db.commit()
    return True


def time_open(slot: Slot) -> timedelta:
    return max(min(now() - slot.shown_at, LONGEST_ANSWER), timedelta()) if slot.shown_at else timedelta()


def record(
    db: Session, round_: Round, slot: Slot, question: Question, given: Answer, shown: timedelta | None = None
) -> None:
    """In practice the first answer stands. Its time is how long the browser showed it, bounded by the server's."""
    stored = blank_answer(round_, slot, question)
    grade_into(stored, question, given, time_open(slot) if shown is None else min(shown, time_open(slot)))
    db.add(stored)
    if slot.position == round_.length:
        round_.submitted_at = now()
    if round_.mode == "sprint" and round_.ends_at and not stored.correct:
        round_.ends_at -= SPRINT_PENALTY
    try:
        if round_.assignment_id or round_.mode == "sprint":
            marks.recount(db, round_.id)
        db.commit()
    except IntegrityError:
        db.rollback()


def blank_answer(round_: Round, slot: Slot, question: Question) -> StoredAnswer:
    table, classroom = question.situation.hand.table, round_.person.classroom
    target = question.skill.target_seconds(question.situation, classroom.targets if classroom else None)
    return StoredAnswer(
        round_id=slot.round_id,
        position=slot.position,
        person_id=round_.person_id,
        item_id=slot.item_id,
        step=slot.step,
        skill=question.skill.id,
        game=table.game.id,
        rulebook=book_key(table.rules),
        target_milliseconds=round(1000 * target),
        level=question.level,
        traps_contained=list(question.traps),
        milliseconds=0,
    )


def grade_into(stored: StoredAnswer, question: Question, given: Answer, taken: timedelta) -> None:
    grade = question.grade(given)
    stored.given, stored.correct, stored.traps_matched = given, grade.right, list(grade.matched)
    stored.milliseconds += max(min(taken, LONGEST_ANSWER), timedelta()) // timedelta(milliseconds=1)
    stored.answered_at = now()


def start(db: Session, started: Round, contents: Sequence[tuple[int | None, Item]]) -> Round:
    voided = started.assignment.voided_entries if started.assignment else []
    steps = [(entry_id, item, step) for entry_id, item in contents for step in range(len(item.steps))]
    started.length, started.out_of = len(steps), sum(entry_id not in voided for entry_id, _, _ in steps)
    db.add(started)
    db.flush()
    db.add_all(
        Slot(round_id=started.id, position=position, item=item, step=step, entry_id=entry_id, voided=entry_id in voided)
        for position, (entry_id, item, step) in enumerate(steps, 1)
    )
    db.commit()
    return started
