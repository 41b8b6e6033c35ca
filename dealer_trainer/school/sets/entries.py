"""A set's questions: listing them, and changing them until the set is frozen."""

from collections.abc import Iterable, Sequence
from random import Random

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session, joinedload
from sqlalchemy.orm.interfaces import ORMOption

from ...errors import Refusal
from ...i18n import N_
from ..storage import items
from ..storage.tables import Deal, DrillSet, Entry, HouseQuestion
from ..storage.transactions import unlocked
from . import house_questions
from .dealing import replacement
from .freezing import check_editable

MOST_ENTRIES = 1000
MOST_IN_SECTION = 500
MOST_HANDS = 30
EMPTY = N_("This set has no questions yet.")


def in_order(db: Session, drill_set: DrillSet, *also_load: ORMOption) -> list[Entry]:
    query = select(Entry).where(Entry.set_id == drill_set.id).order_by(Entry.place, Entry.id)
    return list(db.scalars(query.options(joinedload(Entry.item), *also_load)))


def size(db: Session, drill_set: DrillSet) -> int:
    return db.execute(select(func.count()).where(Entry.set_id == drill_set.id)).scalar_one()


def disputed(entries: Iterable[Entry]) -> list[int]:
    """The places, from 1, whose stored key the engine disagrees with."""
    return [place for place, entry in enumerate(entries, 1) if any(asked.disputed for asked in entry.item.questions)]


def under_other_books(drill_set: DrillSet, entries: Iterable[Entry]) -> list[Entry]:
    """The entries that were dealt before the set's rulebook was changed, and are not hand-picked."""
    return [
        entry
        for entry in entries
        if not (entry.picked or entry.item.house_facts) and entry.item.rules != drill_set.rules
    ]


def append(db: Session, drill_set: DrillSet, added: Sequence[Entry]) -> None:
    check_editable(db, drill_set)
    count = size(db, drill_set)
    if count + len(added) > MOST_ENTRIES:
        raise Refusal(N_("A set holds at most %(most)s questions."), most=MOST_ENTRIES)
    house_questions.take_in(db, drill_set, added)
    for place, entry in enumerate(added, count + 1):
        entry.set_id, entry.place = drill_set.id, place
    db.add_all(added)
    db.flush()


def append_house_questions(db: Session, drill_set: DrillSet, questions: Sequence[HouseQuestion]) -> int:
    """Add those of some questions that a set does not hold yet. Returns how many that is."""
    held = {entry.item.house_question_id for entry in in_order(db, drill_set)}
    added = [Entry(item=question.item()) for question in dict.fromkeys(questions) if question.id not in held]
    append(db, drill_set, added)
    return len(added)


def replace(db: Session, drill_set: DrillSet, old: Sequence[Entry], rng: Random) -> None:
    """Deal these entries again in the set's room, each in its place."""
    models = [entry.item for entry in old]
    with unlocked(db):
        fresh = [replacement(item, drill_set.room, drill_set.lessons, rng) for item in models]
    check_editable(db, drill_set)
    for entry, item in zip(old, fresh, strict=True):
        db.add(Entry(set_id=drill_set.id, place=entry.place, item=item))
    drop(db, old)


def remove(db: Session, drill_set: DrillSet, entry: Entry) -> None:
    check_editable(db, drill_set)
    drop(db, [entry])
    _renumber(in_order(db, drill_set))


def move(db: Session, drill_set: DrillSet, entry: Entry, place: int) -> None:
    check_editable(db, drill_set)
    others = [other for other in in_order(db, drill_set) if other is not entry]
    others.insert(max(place - 1, 0), entry)
    _renumber(others)


def shuffle(db: Session, drill_set: DrillSet, rng: Random) -> None:
    check_editable(db, drill_set)
    _renumber(rng.sample(entries := in_order(db, drill_set), len(entries)))


def set_picked(db: Session, drill_set: DrillSet, entry: Entry, picked: bool) -> None:
    check_editable(db, drill_set)
    entry.picked = picked


def drop(db: Session, entries: Sequence[Entry]) -> None:
    """Delete entries, with the items and deals that nothing else uses."""
    ids = [entry.id for entry in entries]
    used = [*db.scalars(select(Deal.item_id).where(Deal.entry_id.in_(ids)))]
    used += db.scalars(delete(Entry).where(Entry.id.in_(ids)).returning(Entry.item_id))
    items.discard_unused(db, used)


def _renumber(entries: Sequence[Entry]) -> None:
    for place, entry in enumerate(entries, 1):
        entry.place = place
