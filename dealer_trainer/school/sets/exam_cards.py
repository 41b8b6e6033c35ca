"""Keeping an exam's cards secret.

Practice gets other cards while an exam holds a set's own, and an exam gets other cards once anyone has seen them.
Copies of a set share its items, so both questions are asked of the items.
"""

from random import Random

from sqlalchemy import exists, or_, select
from sqlalchemy.orm import Session, aliased

from ...drills.snapshots import deal_text
from ...errors import Refusal
from ...formats.phh import write_hand
from ...i18n import N_
from ..storage.tables import Assignment, DrillSet, Entry, Item, Run, Slot
from ..storage.transactions import unlocked
from . import entries
from .dealing import other_deal

# The house's own questions have no other cards to stand in for them.
_IS_DEALT = Entry.item.has(Item.house_question_id.is_(None))


def held_for_exams(db: Session, drill_set: DrillSet) -> set[int]:
    """The ids of a set's items that are in an exam whose results are not out."""
    twin = aliased(Entry)
    query = select(Entry.item_id).join(twin, twin.item_id == Entry.item_id).where(Entry.set_id == drill_set.id)
    query = query.join(Assignment, Assignment.set_id == twin.set_id)
    return set(db.scalars(query.where(Assignment.exam, ~Assignment.released, _IS_DEALT)))


def stand_ins(db: Session, drill_set: DrillSet) -> dict[int, Item]:
    """By item id, a fresh deal to practise on for each of a set's items that an exam holds.

    The lock is let go to deal, so this comes before a transaction's first write.
    """
    dealt: dict[int, Item] = {}
    while lacking := held_for_exams(db, drill_set) - dealt.keys():
        held = [db.get_one(Item, item_id) for item_id in lacking]
        with unlocked(db):
            dealt |= {item.id: _stand_in(item, drill_set) for item in held}
    return dealt


def show_for_practice(db: Session, drill_set: DrillSet) -> dict[int, Item]:
    """By entry id, a set's items for a live round or a public drill. They count as seen from now on."""
    fresh = stand_ins(db, drill_set)
    shown = {entry.id: fresh.get(entry.item_id, entry.item) for entry in entries.in_order(db, drill_set)}
    for item in shown.values():
        item.shown_openly = True
    return shown


def seen_entries(db: Session, exam: Assignment) -> list[Entry]:
    """The entries of an exam's set whose cards have been put to anyone outside that exam."""
    elsewhere = Run.assignment_id.is_distinct_from(exam.id)
    in_a_run = exists().where(Slot.item_id == Entry.item_id, Run.id == Slot.run_id, elsewhere)
    query = select(Entry).join(Entry.item).where(Entry.set_id == exam.set_id, Item.house_question_id.is_(None))
    return list(db.scalars(query.where(or_(Item.shown_openly, in_a_run))))


def _stand_in(item: Item, drill_set: DrillSet) -> Item:
    # It follows from the item, so that everyone practises on the same cards.
    dealt = write_hand(item.hand) if item.whole else deal_text(item.question())
    fresh = other_deal(item, drill_set.room, drill_set.lessons, Random(f"practice {dealt}"))
    if fresh is item:
        raise Refusal(N_("A question here is kept for an exam, and no other like it could be dealt."))
    return fresh
