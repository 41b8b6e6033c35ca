"""Correcting the key of one of the house's questions, and marking again the answers that were given to it."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from ...drills.house import house_question
from ...drills.house.facts import HouseFacts
from ...drills.snapshots import snapshot
from ...errors import Refusal
from ...i18n import N_
from ..runs import marks
from ..runs.marks import COUNTS, Result, over_slots
from ..storage.tables import Amendment, HouseQuestion, Item, Override, Person, Run, Slot, StoredAnswer


@dataclass(frozen=True)
class Correction:
    """A new key and explanation for a question, in one wording. Its other wordings are left as they are."""

    question: HouseQuestion
    asked: HouseFacts
    right: tuple[int, ...]
    explanation: str

    def applied_to(self, facts: HouseFacts) -> HouseFacts:
        """The same question with this key. Whether one choice or several could be ticked stays as it was asked."""
        return replace(facts, right=self.right, explanation=self.explanation).checked()


@dataclass(frozen=True)
class MovedMark:
    before: Result
    after: Result


class _Regraded(NamedTuple):
    """An answer whose verdict a correction changes to `right`."""

    run: Run
    slot: Slot
    answer: StoredAnswer
    counts: bool
    right: bool


def other_versions(db: Session, question: HouseQuestion) -> list[Item]:
    """An item for each earlier wording or key under which a question is held or was asked, oldest first."""
    found: dict[object, Item] = {}
    for item in _items_of(db, question):
        facts = item.question().situation
        found.setdefault((facts.wording, facts.right), item)
    found.pop((question.facts.wording, question.facts.right), None)
    return list(found.values())


def marks_that_move(db: Session, correction: Correction) -> list[MovedMark]:
    """Each run whose score a correction changes. An instructor's own mark stands, and so does a void."""
    gained = _marks_gained(_regraded(db, correction))
    moved = []
    for before in marks.results(db, list(gained)):
        score = replace(before.score, right=before.score.right + gained[before.run])
        moved.append(MovedMark(before, replace(before, score=score)))
    return moved


def correct_key(db: Session, correction: Correction, instructor: Person, note: str) -> int:
    """Put a key right wherever its wording is held, and mark its answers again. Each changed mark is recorded.

    Returns how many scores moved.
    """
    regraded = _regraded(db, correction)
    for run, slot, answer, _counts, right in regraded:
        answer.correct = right
        if slot.override is None:
            change = Override(not right, right)
            db.add(
                Amendment(run_id=run.id, position=slot.position, instructor=instructor.name, note=note, change=change)
            )
    for item in _in_its_wording(db, correction):
        item.snapshots = [snapshot(house_question(correction.applied_to(item.question().situation)))]
    question = correction.question
    if question.facts.wording == correction.asked.wording:
        question.facts = correction.applied_to(question.facts)
    return len(_marks_gained(regraded))


def _marks_gained(regraded: list[_Regraded]) -> dict[Run, int]:
    """For each run whose score moves, how many marks it gains. A loss is negative."""
    gained: Counter[Run] = Counter()
    for one in regraded:
        if one.counts and one.slot.override is None:
            gained[one.run] += 1 if one.right else -1
    return {run: more for run, more in gained.items() if more}


def _regraded(db: Session, correction: Correction) -> list[_Regraded]:
    if not correction.right:
        raise Refusal(N_("No choice is marked as right.")).about("right")
    corrected = {
        item.id: house_question(correction.applied_to(item.question().situation))
        for item in _in_its_wording(db, correction)
    }
    query = over_slots(select(Run, Slot, StoredAnswer, COUNTS)).join(Item, Item.id == Slot.item_id)
    # A helped answer is neither right nor wrong.
    query = query.where(Item.house_question_id == correction.question.id, Slot.help == 0).order_by(Run.id)
    return [
        _Regraded(run, slot, answer, counts, not answer.correct)
        for run, slot, answer, counts in db.execute(query)
        if slot.item_id in corrected and corrected[slot.item_id].grade(answer.given).right != answer.correct
    ]


def _in_its_wording(db: Session, correction: Correction) -> list[Item]:
    items = _items_of(db, correction.question)
    return [item for item in items if item.question().situation.wording == correction.asked.wording]


def _items_of(db: Session, question: HouseQuestion) -> list[Item]:
    return list(db.scalars(select(Item).where(Item.house_question_id == question.id).order_by(Item.id)))
