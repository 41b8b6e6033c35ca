"""A set dealt afresh, entry for entry: own deals, retakes and paper versions. Each is stored once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from random import Random
from time import monotonic
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session, selectinload

from ...drills.snapshots import deal_text
from ..storage.tables import Deal, DrillSet, Entry, Item
from ..storage.transactions import unlocked
from . import entries
from .dealing import other_deal

PAPER_LETTERS = "ABC"


class Variant(NamedTuple):
    """Whom a deal is for: a paper version, or an attempt at an assignment. The empty one is the set's own questions."""

    letter: str | None = None
    assignment_id: int | None = None
    number: int | None = None
    enrolment_id: int | None = None


ORIGINAL = Variant()
_VARIANT = (Deal.letter, Deal.assignment_id, Deal.number, Deal.enrolment_id)


def dealt(db: Session, drill_set: DrillSet, variant: Variant) -> list[tuple[Entry, Item]]:
    """Each entry with its item in a variant that `deal_missing` has completed."""
    stored = {} if variant == ORIGINAL else _stored(db, drill_set, variant)
    listed = entries.in_order(db, drill_set)
    return [(entry, entry.item if entry.picked or variant == ORIGINAL else stored[entry.id]) for entry in listed]


def incomplete(db: Session, drill_set: DrillSet, variants: Sequence[Variant]) -> list[Variant]:
    """Those of these variants that lack a deal for some entry."""
    if not (variants := [variant for variant in variants if variant != ORIGINAL]):
        return []
    varying = (Entry.set_id == drill_set.id, ~Entry.picked)
    needed = db.execute(select(func.count()).where(*varying)).scalar_one()
    query = select(*_VARIANT).join(Entry).where(*varying).group_by(*_VARIANT).having(func.count() == needed)
    complete = {Variant(*row) for row in db.execute(query.where(*_is(variants[0])) if len(variants) == 1 else query)}
    return [variant for variant in variants if needed and variant not in complete]


def deal_missing(
    db: Session, drill_set: DrillSet, wanted: Callable[[], Sequence[Variant]], rng: Random, seconds: float = inf
) -> None:
    """Deal and store what the `wanted` variants lack, for at most about this long.

    The lock is let go meanwhile, so what is wanted and what is missing are asked again before anything is stored.
    """
    if not (variants := incomplete(db, drill_set, wanted())):
        return
    until = monotonic() + seconds
    fresh = {}
    with unlocked(db):
        for variant in variants:
            lacking = _lacking(db, drill_set, variant)
            fresh[variant] = {entry.id: _deal(entry.item, drill_set, variant, rng) for entry in lacking}
            if monotonic() > until:
                break
    for variant in fresh.keys() & wanted():
        missing = fresh[variant].keys() & {entry.id for entry in _lacking(db, drill_set, variant)}
        db.add_all(Deal(entry_id=entry_id, item=fresh[variant][entry_id], **variant._asdict()) for entry_id in missing)
    db.flush()


def paper_versions(db: Session, drill_set: DrillSet, count: int, rng: Random) -> dict[str, list[Item]]:
    """The items of the first paper versions, by letter. A version is stored when it is first asked for."""
    variants = {letter: Variant(letter) for letter in PAPER_LETTERS[:count]} | {PAPER_LETTERS[0]: ORIGINAL}
    while missing := incomplete(db, drill_set, [*variants.values()]):
        deal_missing(db, drill_set, missing.copy, rng)
    return {letter: [item for _, item in dealt(db, drill_set, variant)] for letter, variant in variants.items()}


def with_paper_deals(db: Session, drill_set: DrillSet) -> list[Entry]:
    """A set's entries, each with the paper versions that have been printed of it."""
    return entries.in_order(db, drill_set, selectinload(Entry.paper_deals).joinedload(Deal.item))


def _deal(item: Item, drill_set: DrillSet, variant: Variant, rng: Random) -> Item:
    if not variant.letter:
        return other_deal(item, drill_set.room, drill_set.lessons, rng)
    # A paper version follows from version A, so a copy made before it was first printed gets the same one.
    asked = item.question()
    room = drill_set.room
    if hand := asked.hand:
        stakes = room.only_stakes if room.only_stakes == hand.table.stakes.in_currency("") else None
        room = replace(room, only_stakes=stakes, players=len(hand.players))
    return other_deal(item, room, drill_set.lessons, Random(variant.letter + deal_text(asked)))


def _lacking(db: Session, drill_set: DrillSet, variant: Variant) -> list[Entry]:
    stored = _stored(db, drill_set, variant)
    return [entry for entry in entries.in_order(db, drill_set) if not entry.picked and entry.id not in stored]


def _is(variant: Variant) -> list[ColumnElement[bool]]:
    return [column == value for column, value in zip(_VARIANT, variant, strict=True)]


def _stored(db: Session, drill_set: DrillSet, variant: Variant) -> dict[int, Item]:
    query = select(Deal.entry_id, Item).join(Deal.item).join(Entry, Entry.id == Deal.entry_id)
    return dict(db.execute(query.where(Entry.set_id == drill_set.id, *_is(variant))).all())
