"""Drill sets: building one, and changing it until it has been attempted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random

from sqlalchemy import delete, exists, func, select
from sqlalchemy.orm import Session, joinedload

from ...drills.dealing.rooms import Room
from ...drills.generator import equivalent, questions
from ...drills.selection import Selection
from ...drills.whole_hand import deal_hand
from ...engine.rulebooks import Rulebook
from ...engine.table import Stakes
from ...errors import Refusal
from ...formats.amounts import stakes_data, stakes_from
from ...formats.rulebooks import rulebook_from, rulebook_in_full
from ...i18n import N_
from ..storage import items
from ..storage.tables import Assignment, Deal, DrillSet, Entry, Item, Person, Teaching, new_token
from ..storage.texts import LONGEST_TITLE, checked_title

MOST_ENTRIES = 1000
MOST_IN_SECTION = 500
MOST_HANDS = 30


@dataclass(frozen=True)
class Setup:
    """What a set's new questions are dealt with."""

    rules: Rulebook
    stakes: Stakes | None = None
    players: int | None = None


def setup_of(drill_set: DrillSet) -> Setup:
    stakes = stakes_from(drill_set.stakes) if drill_set.stakes else None
    return Setup(rulebook_from(drill_set.rules), stakes, drill_set.players)


def describe(drill_set: DrillSet, title: str, setup: Setup) -> DrillSet:
    drill_set.title, drill_set.rules = checked_title(title), rulebook_in_full(setup.rules)
    drill_set.stakes, drill_set.players = stakes_data(setup.stakes) if setup.stakes else None, setup.players
    return drill_set


def create(db: Session, owner: Person, title: str, setup: Setup, contents: Iterable[Entry] = ()) -> DrillSet:
    drill_set = describe(DrillSet(owner_id=owner.id), title, setup)
    entries = list(contents)
    db.add(drill_set)
    db.flush()
    append(db, drill_set, entries)
    return drill_set


def update(db: Session, drill_set: DrillSet, title: str, setup: Setup) -> None:
    """The title can always change; the setup is frozen with the questions."""
    if setup != setup_of(drill_set):
        _check_editable(drill_set)
    describe(drill_set, title, setup)
    db.commit()


def at_table(selection: Selection, setup: Setup) -> Selection:
    return replace(selection, rules=setup.rules, stakes=setup.stakes, players=setup.players)


def section(setup: Setup, selection: Selection, count: int, rng: Random) -> list[Entry]:
    selection = at_table(selection, setup)
    return [Entry(item=items.new_item([question])) for question in islice(questions(selection, rng), count)]


def hands(setup: Setup, games: Sequence[str], wish: str, count: int, rng: Random) -> list[Entry]:
    """Whole hands, the games taking turns."""
    rooms = at_table(Selection(games=tuple(games)), setup).rooms
    return [Entry(item=items.hand_item(deal_hand(room, wish, rng))) for room in islice(cycle(rooms), count)]


def picked(item: Item) -> Entry:
    return Entry(item=item, picked=True)


def append(db: Session, drill_set: DrillSet, added: Sequence[Entry]) -> None:
    _check_editable(drill_set)
    count = size(db, drill_set)
    if count + len(added) > MOST_ENTRIES:
        raise Refusal(N_("A set holds at most %(most)s questions."), most=MOST_ENTRIES)
    for place, entry in enumerate(added, count + 1):
        entry.set_id, entry.place = drill_set.id, place
    db.add_all(added)
    db.commit()


def dealt_again(entry: Entry, setup: Setup, rng: Random) -> Item:
    if whole := entry.item.whole:
        table = items.hand_in(entry.item).table
        room = Room(table.game, table.rules, setup.stakes, setup.players)
        return items.hand_item(deal_hand(room, whole["wish"] or "any", rng))
    (question,) = items.questions_in(entry.item)
    table = question.situation.hand.table
    return items.new_item([equivalent(question, rng, Room(table.game, table.rules, setup.stakes, setup.players))])


def replace_entry(db: Session, drill_set: DrillSet, entry: Entry, rng: Random) -> None:
    _check_editable(drill_set)
    db.add(Entry(set_id=drill_set.id, place=entry.place, item=dealt_again(entry, setup_of(drill_set), rng)))
    _drop(db, [entry.id])
    db.commit()


def remove_entry(db: Session, drill_set: DrillSet, entry: Entry) -> None:
    _check_editable(drill_set)
    _drop(db, [entry.id])
    _renumber(db, entries(db, drill_set))


def move_entry(db: Session, drill_set: DrillSet, entry: Entry, place: int) -> None:
    _check_editable(drill_set)
    others = [other for other in entries(db, drill_set) if other is not entry]
    others.insert(max(place - 1, 0), entry)
    _renumber(db, others)


def shuffle(db: Session, drill_set: DrillSet, rng: Random) -> None:
    _check_editable(drill_set)
    _renumber(db, rng.sample(in_order := entries(db, drill_set), len(in_order)))


def toggle_picked(db: Session, drill_set: DrillSet, entry: Entry) -> None:
    _check_editable(drill_set)
    entry.picked = not entry.picked
    db.commit()


def copy(db: Session, drill_set: DrillSet, owner: Person, title: str) -> DrillSet:
    contents = [Entry(item_id=entry.item_id, picked=entry.picked) for entry in entries(db, drill_set)]
    return create(db, owner, title[:LONGEST_TITLE], setup_of(drill_set), contents)


def set_public(db: Session, drill_set: DrillSet, public: bool) -> None:
    drill_set.link = (drill_set.link or new_token()) if public else None
    db.commit()


def delete_set(db: Session, drill_set: DrillSet) -> None:
    if db.scalar(select(exists().where(Assignment.set_id == drill_set.id))):
        raise Refusal(N_("This set has been assigned, so it stays with its results."))
    _drop(db, [entry.id for entry in entries(db, drill_set)])
    db.delete(drill_set)
    db.commit()


def entries(
    db: Session, drill_set: DrillSet, *, with_items: bool = False, first: int = 1, count: int | None = None
) -> list[Entry]:
    query = (
        select(Entry).where(Entry.set_id == drill_set.id).order_by(Entry.place, Entry.id).offset(first - 1).limit(count)
    )
    return list(db.scalars(query.options(joinedload(Entry.item)) if with_items else query))


def disputed(db: Session, drill_set: DrillSet) -> list[int]:
    """The places whose stored key the engine disagrees with."""
    stored = entries(db, drill_set, with_items=True)
    return [entry.place for entry in stored if any(question.disputed for question in items.questions_in(entry.item))]


def size(db: Session, drill_set: DrillSet) -> int:
    return db.execute(select(func.count()).where(Entry.set_id == drill_set.id)).scalar_one()


def owned_by(db: Session, owner: Person) -> list[tuple[DrillSet, int]]:
    """Newest first, each with its size."""
    count = select(func.count()).where(Entry.set_id == DrillSet.id).scalar_subquery()
    query = select(DrillSet, count).where(DrillSet.owner_id == owner.id).order_by(DrillSet.id.desc())
    return [(drill_set, entries) for drill_set, entries in db.execute(query)]


def may_read(db: Session, instructor: Person, drill_set: DrillSet) -> bool:
    """Its owner, and whoever shares a class to which it is assigned."""
    shared = exists().where(
        Assignment.set_id == drill_set.id,
        Teaching.classroom_id == Assignment.classroom_id,
        Teaching.person_id == instructor.id,
    )
    return drill_set.owner_id == instructor.id or bool(db.scalar(select(shared)))


def find_public(db: Session, link: str) -> DrillSet | None:
    return db.scalar(select(DrillSet).where(DrillSet.link == link))


def _check_editable(drill_set: DrillSet) -> None:
    if drill_set.attempted:
        raise Refusal(N_("This set has been attempted, so it is frozen. Copy it to make changes."))


def _drop(db: Session, entry_ids: list[int]) -> None:
    used = [*db.scalars(select(Deal.item_id).where(Deal.entry_id.in_(entry_ids)))]
    used += db.scalars(delete(Entry).where(Entry.id.in_(entry_ids)).returning(Entry.item_id))
    items.discard_unused(db, used)


def _renumber(db: Session, in_order: list[Entry]) -> None:
    for place, entry in enumerate(in_order, 1):
        entry.place = place
    db.commit()
