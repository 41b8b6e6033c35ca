"""A set dealt afresh, entry for entry: own deals, retakes and paper versions. Each is stored once."""

from random import Random
from time import monotonic

from sqlalchemy import delete, func, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session, joinedload

from ...errors import Refusal
from ..classes import enrolments as enrolment
from ..storage import items
from ..storage.tables import Allowance, Assignment, Deal, DrillSet, Entry, Item
from . import drill_sets as sets

PAPER_VERSIONS = "ABC"


def attempt_variant(assignment: Assignment, person_id: int, number: int) -> str | None:
    """None for the set's own questions, which a first attempt gets unless each trainee has their own deal."""
    if assignment.own_deals:
        return f"{assignment.id}/{number}/{person_id}"
    return f"{assignment.id}/{number}/all" if number > 1 else None


def paper_variant(letter: str) -> str | None:
    return None if letter == PAPER_VERSIONS[0] else f"paper/{letter}"


def dealt(db: Session, drill_set: DrillSet, variant: str | None, rng: Random) -> list[tuple[Entry, Item]]:
    """Each entry with its item in this variant, dealing and storing whatever is missing."""
    entries = sets.entries(db, drill_set, with_items=True)
    if variant is None:
        return [(entry, entry.item) for entry in entries]
    query = select(Deal).join(Entry).where(Deal.variant == variant, Entry.set_id == drill_set.id)
    stored = {deal.entry_id: deal.item for deal in db.scalars(query.options(joinedload(Deal.item)))}
    if missing := [entry for entry in entries if not entry.picked and entry.id not in stored]:
        stored |= {entry.id: _again(entry, sets.setup_of(drill_set), rng) for entry in missing}
        db.add_all(Deal(variant=variant, entry_id=entry.id, item=stored[entry.id]) for entry in missing)
        try:
            db.commit()
        except IntegrityError:
            # Another request dealt it first, and that deal stands.
            db.rollback()
            return dealt(db, drill_set, variant, rng)
    return [(entry, entry.item if entry.picked else stored[entry.id]) for entry in entries]


def still_to_deal(db: Session, assignment: Assignment) -> tuple[list[str], int]:
    """The variants that an exam needs and lacks, and how many it needs in all. Practice is dealt as it starts."""
    if not assignment.exam:
        return [], 0
    allowances = select(Allowance).where(Allowance.assignment_id == assignment.id)
    extra = {allowance.person_id: allowance.attempts for allowance in db.scalars(allowances)}
    needed = {
        variant
        for trainee in enrolment.trainees(db, assignment.classroom)
        for number in range(1, assignment.attempts + extra.get(trainee.id, 0) + 1)
        if (variant := attempt_variant(assignment, trainee.id, number))
    }
    varying = (Entry.set_id == assignment.set_id, ~Entry.picked)
    whole = db.execute(select(func.count()).where(*varying)).scalar_one()
    done = select(Deal.variant).join(Entry).where(*varying).group_by(Deal.variant).having(func.count() == whole)
    return sorted(needed - set(db.scalars(done))) if whole else [], len(needed)


def deal_ahead(db: Session, assignment: Assignment, rng: Random, seconds: float = 1.5) -> None:
    """Deal for about this long, so that a big class shows progress rather than hanging one request."""
    until = monotonic() + seconds
    for variant in still_to_deal(db, assignment)[0]:
        dealt(db, assignment.drill_set, variant, rng)
        if monotonic() > until:
            return


def discard(db: Session, pattern: str) -> None:
    """Delete the deals whose variant is LIKE this."""
    items.discard_unused(db, list(db.scalars(delete(Deal).where(Deal.variant.like(pattern)).returning(Deal.item_id))))


def _again(entry: Entry, setup: sets.Setup, rng: Random) -> Item:
    """A question from before the set's table was changed may not fit the new one."""
    for table in (setup, sets.Setup(setup.rules)):
        try:
            return sets.dealt_again(entry, table, rng)
        except Refusal:
            continue
    return entry.item
