"""Starting an attempt at an assignment, and dealing attempts ahead."""

from random import Random

from sqlalchemy import exists, select
from sqlalchemy.orm import Session, joinedload

from ...errors import Refusal
from ...i18n import N_
from ..accounts import throttle
from ..classes import enrolments
from ..runs import clock, starting
from ..runs.modes import EXAM, HOMEWORK
from ..sets import deals, exam_cards
from ..sets.deals import ORIGINAL, Variant
from ..storage.tables import Allowance, Assignment, Deal, Enrolment, Run
from .standings import standing


def attempts_at(db: Session, assignment: Assignment, trainee: Enrolment | None = None) -> list[Run]:
    """One trainee's attempts, or everyone's, removed trainees' included."""
    query = select(Run).where(Run.assignment_id == assignment.id).options(joinedload(Run.enrolment))
    return list(db.scalars((query.where(Run.enrolment_id == trainee.id) if trainee else query).order_by(Run.number)))


def start(db: Session, assignment: Assignment, trainee: Enrolment, rng: Random, meant: int | None = None) -> Run:
    """Start a trainee's next attempt, or return the one under way. The set is frozen from then on.

    `meant` is the number of the attempt that their page offered, so that a page left open uses up no other.
    """
    stand_ins = {} if assignment.exam else exam_cards.stand_ins(db, assignment.drill_set)
    stands = standing(db, assignment, trainee)
    if stands.current:
        return stands.current.run
    if meant is not None and meant <= len(stands.attempts):
        raise Refusal(N_("That attempt is over."))
    if stands.why_cannot_start:
        raise Refusal(stands.why_cannot_start)
    if not assignment.exam:
        throttle.check_runs(db, trainee.person)
    number = len(stands.attempts) + 1
    variant = _variant(db, assignment, trainee, number)
    if deals.incomplete(db, assignment.drill_set, [variant]):
        deals.deal_missing(db, assignment.drill_set, lambda: [_variant(db, assignment, trainee, number)], rng)
        # Dealing let the lock go, so everything is checked again.
        return start(db, assignment, trainee, rng, meant)
    dealt = deals.dealt(db, assignment.drill_set, variant)
    items = [stand_ins.get(item.id, item) for _, item in dealt]
    new = starting.NewRun(EXAM if assignment.exam else HOMEWORK, items, entry_ids=[entry.id for entry, _ in dealt])
    attempt = starting.start(db, trainee.person, new)
    attempt.assignment, attempt.enrolment, attempt.number = assignment, trainee, number
    db.flush()
    db.expire(attempt, ["allowance"])
    return attempt


def variants_needed(db: Session, assignment: Assignment) -> list[Variant]:
    """The fresh deals that an exam's attempts may take. Practice is dealt as it starts."""
    if not assignment.exam:
        return []
    allowed = select(Allowance.enrolment_id, Allowance.attempts).where(Allowance.assignment_id == assignment.id)
    extra = dict(db.execute(allowed).all())
    # First attempts that share the set's own cards need no deal.
    first = 2 if first_deal(db, assignment) == ORIGINAL and not assignment.own_deals else 1
    needed = dict.fromkeys(
        Variant(assignment_id=assignment.id, number=number, enrolment_id=trainee.id if assignment.own_deals else None)
        for trainee in enrolments.trainees(db, assignment.classroom)
        for number in range(first, assignment.attempts + extra.get(trainee.id, 0) + 1)
    )
    return list(needed)


def deal_ahead(db: Session, assignment: Assignment, rng: Random, seconds: float = 1.5) -> None:
    """Deal an exam's attempts for about this long, so that a big class shows progress rather than one long wait."""
    deals.deal_missing(db, assignment.drill_set, lambda: variants_needed(db, assignment), rng, seconds)


def first_deal(db: Session, assignment: Assignment) -> Variant:
    """The deal that a class's first attempts share: the set's own cards, unless an exam's have been seen already."""
    afresh = Variant(assignment_id=assignment.id, number=1)
    if not assignment.exam or assignment.own_deals:
        return ORIGINAL
    is_dealt = exists().where(Deal.assignment_id == assignment.id, Deal.number == 1, Deal.enrolment_id.is_(None))
    if db.scalar(select(is_dealt)):
        return afresh
    if db.scalar(select(exists().where(Run.assignment_id == assignment.id))):
        return ORIGINAL
    return afresh if any(not entry.picked for entry in exam_cards.seen_entries(db, assignment)) else ORIGINAL


def _variant(db: Session, assignment: Assignment, trainee: Enrolment, number: int) -> Variant:
    """Which deal an attempt gets."""
    if assignment.own_deals or _answers_are_out(db, assignment, number):
        return Variant(assignment_id=assignment.id, number=number, enrolment_id=trainee.id)
    return first_deal(db, assignment) if number == 1 else Variant(assignment_id=assignment.id, number=number)


def _answers_are_out(db: Session, assignment: Assignment, number: int) -> bool:
    """Whether a classmate can see the answers to the deal that an exam's attempts of this number share."""
    if not (assignment.exam and assignment.released):
        return False
    return any(attempt.number == number and clock.is_over(attempt) for attempt in attempts_at(db, assignment))
