"""Starting a run. Its questions are dealt first, which is slow and needs no database, and then it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from sqlalchemy import insert
from sqlalchemy.orm import Session

from ...cardroom.room import Room
from ...drills.generator import questions
from ...drills.hands.whole_hand import Surprises, after_the_first_round, deal_hand
from ...drills.selection import Selection
from ...errors import Refusal
from ..sets import entries, exam_cards
from ..sets.dealing import whole_hands
from ..storage.tables import DrillSet, Item, Person, Run, RunSettings, Slot, now
from .modes import DRILL, GUIDED, Mode

DRILL_LENGTHS = (10, 20, 50)
HAND_COUNTS = (3, 5, 8)


@dataclass(frozen=True)
class NewRun:
    """A run that is dealt, but not yet anyone's."""

    mode: Mode
    items: Sequence[Item] = ()
    settings: RunSettings | None = None
    # For a run through a set: the entry that each item stands for.
    entry_ids: Sequence[int] = ()


def deal_drill(selection: Selection, length: int, rng: Random, mode: Mode = DRILL) -> NewRun:
    items = [Item.of(question) for question in islice(questions(selection, rng), length)]
    return NewRun(mode, items, RunSettings(selection))


def start(db: Session, person: Person, new: NewRun) -> Run:
    entry_ids: Sequence[int | None] = new.entry_ids or [None] * len(new.items)
    steps = [
        (entry, item, step) for entry, item in zip(entry_ids, new.items, strict=True) for step in range(item.length)
    ]
    if not (length := new.mode.open_length or len(steps)):
        raise Refusal(entries.EMPTY)
    run = Run(person_id=person.id, mode_id=new.mode.id, settings=new.settings, length=length, started_at=now())
    if new.mode.lasts:
        run.ends_at = run.started_at + new.mode.lasts
    db.add_all([run, *new.items])
    db.flush()
    rows = [
        {"run_id": run.id, "position": position, "item_id": item.id, "step": step, "entry_id": entry_id}
        for position, (entry_id, item, step) in enumerate(steps, 1)
    ]
    if rows:
        db.execute(insert(Slot), rows)
    return run


def deal_by_link(db: Session, drill_set: DrillSet) -> NewRun:
    """A drill through a public set. The run keeps its own questions, so the set can still be changed."""
    shown = exam_cards.show_for_practice(db, drill_set)
    return NewRun(DRILL, list(shown.values()), None, list(shown))


def deal_first_hand(room: Room, rng: Random) -> NewRun:
    """A newcomer's Guided hand, of the room's first game. It has one error, so that they meet Stop."""
    room = room.with_games(room.games[0])
    hand = deal_hand(room, "showdown", rng, Surprises(errors=1), after_the_first_round)
    return NewRun(GUIDED, [Item.of_hand(hand)], RunSettings(Selection(room), "showdown"))


def deal_hands(mode: Mode, settings: RunSettings, count: int, rng: Random) -> NewRun:
    """Hands for the box, the games taking turns from any one of them."""
    room = settings.selection.room
    room = room.with_games(*rng.sample(room.games, len(room.games)))
    return NewRun(mode, whole_hands(room, settings.hand_kind, count, rng, cards_out=mode.feedback_at_once), settings)
