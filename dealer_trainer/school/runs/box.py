"""A run's whole hands, dealt in the box: where each one stands, and storing what a move comes to."""

import json
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from ...drills.hands import playing
from ...drills.hands.conduct import ERRORS
from ...drills.hands.timeline import timeline
from ...drills.hands.turn import Answered, Move, Timeline, Turn
from ...drills.hints import Help
from ...drills.snapshots import from_snapshot
from ...formats.phh import read_hand
from ...formats.rulebooks import rulebook_from
from ..storage.tables import BoxHand, Item, Person, Run, Slot, StoredAnswer, now
from . import clock, practising, slots
from .modes import GUIDED, WHOLE_HAND, mode_of

MILLISECOND = timedelta(milliseconds=1)


def timeline_of(item: Item) -> Timeline:
    return _timeline(json.dumps([item.whole, item.snapshots]))


# Every move of a hand needs it, and a class may share its hands.
@lru_cache(maxsize=256)
def _timeline(stored: str) -> Timeline:
    whole, snapshots = json.loads(stored)
    return timeline(read_hand(whole["phh"], rulebook_from(whole["rules"])), list(map(from_snapshot, snapshots)))


def hand_at(db: Session, run: Run, first: Slot) -> BoxHand:
    """The hand that begins at this slot. Until its first move it is not stored.

    One that has answers and no row was begun before there was a box, and is taken up at its first open decision.
    """
    if stored := db.get(BoxHand, (run.id, first.position)):
        return stored
    in_hand = (StoredAnswer.run_id == run.id, StoredAnswer.position.in_(first.span))
    answered = set(db.scalars(select(StoredAnswer.step).where(*in_hand)))
    # So that one tap on Practise deals the first card. Lessons and plans teach the antes too.
    is_lesson = bool(run.settings and (run.settings.lesson or run.settings.planned))
    cards_out = mode_of(run) in (GUIDED, WHOLE_HAND) and not is_lesson and first.position == 1
    plan = timeline_of(first.item)
    place = playing.first_place(plan, answered, cards_out)
    return BoxHand.begun(run.id, first.position, place, finished=playing.is_over(plan, place))


def may_be_dealt(db: Session, run: Run, first: Slot) -> bool:
    """Whether a hand that is not finished can go on now. Only an exam's hands are taken in any order."""
    if not clock.is_running(run):
        return False
    return not mode_of(run).ends_itself or practising.open_position(db, run) in first.span


def hands_in(db: Session, run: Run) -> list[BoxHand]:
    return list(db.scalars(select(BoxHand).where(BoxHand.run_id == run.id).order_by(BoxHand.position)))


class Experience(NamedTuple):
    """What someone has done in the box, Guided or not."""

    # To its end.
    dealt_a_hand: bool = False
    met_an_error: bool = False
    met_a_side_pot: bool = False


def experience_of(db: Session, person: Person) -> Experience:
    in_the_box = select(BoxHand.run_id).join(Run).where(Run.person_id == person.id, BoxHand.finished)
    errors = exists().where(Slot.run_id.in_(in_the_box), Slot.conduct.in_(ERRORS))
    side_pots = exists().where(StoredAnswer.run_id.in_(in_the_box), StoredAnswer.pots > 1)
    return Experience(*db.execute(select(in_the_box.exists(), errors, side_pots)).one())


def make_move(db: Session, run: Run, first: Slot, hand: BoxHand, move: Move, waited: timedelta | None) -> None:
    """Judge a move and store what comes of it. `waited` is the browser's count of how long the table waited for it."""
    plan = timeline_of(first.item)
    turn = playing.play(plan, hand.place, move, is_guided=mode_of(run) is GUIDED)
    if turn.place.turn == hand.place.turn:
        return
    db.add(hand)
    _count_time(hand, turn, waited)
    if turn.helped is not None and not (helped := _slot(db, run, first, turn.helped)).answer:
        helped.help = max(helped.help, int(Help.RULE))
    hand.explaining = None
    for answered in turn.answers:
        _store(db, run, first, hand, answered)
    if turn.place.stretch != hand.place.stretch and not _goes_on_with_its_step(plan, hand.place.stretch):
        hand.unspent_milliseconds = 0
    hand.place = turn.place
    hand.finished = playing.is_over(plan, turn.place)
    if hand.finished and mode_of(run).ends_itself:
        db.flush()
        if practising.open_position(db, run) is None:
            clock.hand_in(run)


def _goes_on_with_its_step(plan: Timeline, stretch: int) -> bool:
    step = plan.stretches[stretch].duty.step
    return step is not None and plan.last_stretch_of[step] > stretch


def _count_time(hand: BoxHand, turn: Turn, waited: timedelta | None) -> None:
    """Add to the dealer's own time. The players' turns, and reading an explanation, are not theirs."""
    since_last_move = min(now() - hand.moved_at, slots.LONGEST_ANSWER)
    hand.moved_at = now()
    if turn.move.name in ("wait", "next", "go-on"):
        return
    # A hand's first move has no earlier one to bound the browser's count.
    bound = slots.LONGEST_ANSWER if hand.place.turn == 0 and waited else since_last_move
    taken = max(min(bound, bound if waited is None else waited), timedelta()) // MILLISECOND
    hand.milliseconds += taken
    hand.unspent_milliseconds += taken


def _store(db: Session, run: Run, first: Slot, hand: BoxHand, answered: Answered) -> None:
    """Store an answer, unless its question has one: the first stands."""
    step, question, given, conduct, seat, is_explained = answered
    slot = _slot_for_slip(db, run, first, hand, answered) if step is None else _slot(db, run, first, step)
    if slot.answer:
        return
    slots.store_answer(db, run, slot, question, given, hand.unspent_milliseconds * MILLISECOND)
    slot.conduct, slot.conduct_seat = conduct, seat
    hand.unspent_milliseconds = 0
    if is_explained and not question.grade(given).right:
        hand.explaining = slot.position


def _slot(db: Session, run: Run, first: Slot, step: int) -> Slot:
    slot = slots.slot_at(db, run, first.position + step)
    assert slot
    return slot


def _slot_for_slip(db: Session, run: Run, first: Slot, hand: BoxHand, slip: Answered) -> Slot:
    """Add a slot past the run's length. It has its hand's entry, and so is voided with it."""
    position = db.execute(select(func.max(Slot.position)).where(Slot.run_id == run.id)).scalar_one() + 1
    slot = Slot(run_id=run.id, position=position, item=Item.of(slip.question), entry_id=first.entry_id, help=0)
    hand.slips = [*hand.slips, position]
    db.add(slot)
    db.flush()
    return slot
