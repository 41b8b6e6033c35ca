"""Stored questions."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from ..drills.question import Question, from_snapshot, snapshot
from .tables import Item, Slot, new_token


def linked_item(question: Question) -> Item:
    return Item(link=new_token(), steps=[snapshot(question)])


def find_item(db: Session, link: str) -> Item | None:
    return db.scalar(select(Item).where(Item.link == link))


def question_in(slot: Slot) -> Question:
    return from_snapshot(slot.item.steps[slot.step])
