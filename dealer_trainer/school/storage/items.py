"""A stored question's link, and deleting the questions that nothing uses."""

from collections.abc import Iterable
from itertools import islice

from sqlalchemy import ColumnElement, delete, exists, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from .tables import Deal, Entry, Item, LiveQuestion, Run, Slot, new_token


def may_be_linked(run: Run, item: Item) -> bool:
    """Whether an item is one question, dealt for this run alone. Any other may be in an exam."""
    return run.settings is not None and not item.whole and item.house_question_id is None


def link_to(run: Run, item: Item) -> str:
    """Return the link of one of a run's questions, making it if it has none."""
    if not may_be_linked(run, item):
        raise Refusal(N_("Only a question that was dealt for your own practice can have a link."))
    item.link = item.link or new_token()
    return item.link


def find_item(db: Session, link: str) -> Item | None:
    return db.scalar(select(Item).where(Item.link == link))


def discard_unused(db: Session, item_ids: Iterable[int]) -> None:
    """Delete those of these items that no set, deal, run or live round holds. One with a link stays."""
    db.flush()
    unused = [~exists().where(table.item_id == Item.id) for table in (Entry, Deal, Slot, LiveQuestion)]
    ids = iter(item_ids)
    while some := list(islice(ids, 500)):
        db.execute(delete(Item).where(Item.id.in_(some), Item.link.is_(None), *unused))


def discard_deals(db: Session, which: ColumnElement[bool]) -> bool:
    """Delete some deals, with the items that only they used. Returns whether there were any."""
    dealt = db.scalars(delete(Deal).where(which).returning(Deal.item_id)).all()
    discard_unused(db, dealt)
    return bool(dealt)
