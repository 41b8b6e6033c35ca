"""Finding a stored question by its link, and deleting those that nothing uses."""

from collections.abc import Iterable
from itertools import islice

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session

from .tables import Deal, Entry, Item, LiveQuestion, Slot


def find_item(db: Session, link: str) -> Item | None:
    return db.scalar(select(Item).where(Item.link == link))


def discard_unused(db: Session, item_ids: Iterable[int]) -> None:
    """Delete those of these items that no set, deal, run or live round holds. One with a link stays."""
    db.flush()
    unused = [~exists().where(table.item_id == Item.id) for table in (Entry, Deal, Slot, LiveQuestion)]
    ids = iter(item_ids)
    while some := list(islice(ids, 500)):
        db.execute(delete(Item).where(Item.id.in_(some), Item.link.is_(None), *unused))
