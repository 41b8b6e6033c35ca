"""Stored questions."""

from collections.abc import Iterable, Sequence
from itertools import islice

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session

from ...drills.question import Question, from_snapshot, snapshot
from ...drills.whole_hand import WholeHand
from ...engine.hand import Hand
from ...formats.phh import read_hand, write_hand
from ...formats.rulebooks import rulebook_from, rulebook_in_full
from .tables import Deal, Entry, Item, Slot, StoredAnswer, new_token


def new_item(steps: Sequence[Question]) -> Item:
    """With no link, because it may end up in an exam."""
    return Item(steps=[snapshot(question) for question in steps])


def hand_item(whole: WholeHand) -> Item:
    stored = {"phh": write_hand(whole.hand), "rules": rulebook_in_full(whole.hand.table.rules), "wish": whole.hand_kind}
    return Item(steps=[snapshot(question) for question in whole.steps], whole=stored)


def hand_in(item: Item) -> Hand:
    """As far as the item goes: a whole hand to its end, a question up to its moment."""
    stored = item.whole or item.steps[0]
    return read_hand(stored["phh"], rulebook_from(stored["rules"]))


def actions_before(slot: Slot) -> int:
    """How much of a whole hand had been played at the step before this one."""
    return len(from_snapshot(slot.item.steps[slot.step - 1]).situation.hand.actions) if slot.step else 0


def linked_item(question: Question) -> Item:
    return Item(link=new_token(), steps=[snapshot(question)])


def find_item(db: Session, link: str) -> Item | None:
    return db.scalar(select(Item).where(Item.link == link))


def questions_in(item: Item) -> list[Question]:
    return [from_snapshot(step) for step in item.steps]


def question_in(slot: Slot) -> Question:
    return from_snapshot(slot.item.steps[slot.step])


def discard_unused(db: Session, item_ids: Iterable[int]) -> None:
    """Those with a link are kept, because a link must go on opening."""
    db.flush()
    unused = [~exists().where(table.item_id == Item.id) for table in (Entry, Deal, Slot, StoredAnswer)]
    ids = iter(item_ids)
    while some := list(islice(ids, 500)):
        db.execute(delete(Item).where(Item.id.in_(some), Item.link.is_(None), *unused))
