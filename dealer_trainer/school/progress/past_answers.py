"""A person's stored answers, as progress reads them. An exam's count only once its results are out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from hashlib import sha256
from itertools import starmap

from sqlalchemy import ColumnElement, String, and_, cast, or_, select
from sqlalchemy.orm import Session, contains_eager

from ...drills.skill import Trap
from ...drills.skills import trap_to_work_on
from ..runs.marks import COUNTS, HELPED, IS_RIGHT, TOWARD_PROGRESS, over_slots, shows_results
from ..runs.modes import FIXED_PLACEMENT, MODES, PLACEMENT, TODAY
from ..storage.tables import Assignment, Item, Person, Run, Slot, StoredAnswer, now
from .learner import TIMED_UP_TO, Learner, Observation
from .readiness import RECENT_DAYS, WINDOW

MISTAKES_A_PAGE = 25
# Change it with the way that a learner is worked out, so that remembered ones are worked out afresh.
LEARNER_VERSION = "3"
_IN_ORDER = (StoredAnswer.answered_at, StoredAnswer.run_id, StoredAnswer.position)


@dataclass(frozen=True)
class Mistake:
    answer: StoredAnswer
    run: Run
    # If so, it was slow.
    right: bool
    helped: bool
    to_work_on: Trap | None


def recent(db: Session, person: Person) -> list[Observation]:
    since = now() - timedelta(days=RECENT_DAYS)
    return _observations(db, and_(_counting(db, person), StoredAnswer.answered_at > since))


def latest_answers(db: Session, people: Sequence[int]) -> dict[int, dict[tuple[str, str | None], list[Observation]]]:
    """By person, their last few recent answers in each skill, newest first: by game, and under None in any game.

    It reads a whole class, so it leaves their traps out.
    """
    one, since = StoredAnswer, now() - timedelta(days=RECENT_DAYS)
    asked = (Run.person_id, one.skill, one.game, one.level, IS_RIGHT, one.milliseconds, one.target_milliseconds, HELPED)
    query = over_slots(select(*asked)).where(_counting_for(db, people), one.answered_at > since)
    found: dict[int, dict[tuple[str, str | None], list[Observation]]] = {person: defaultdict(list) for person in people}
    rows = db.connection().execute(query.order_by(*(column.desc() for column in _IN_ORDER)))
    for person, skill, game, level, right, taken, target, helped in rows:
        in_game, in_any = found[person][skill, game], found[person][skill, None]
        if len(in_game) < WINDOW:
            in_game.append(
                seen := Observation(since, skill, game, "", level, right, [], [], taken, target, helped=helped)
            )
            if len(in_any) < WINDOW:
                in_any.append(seen)
    return found


def runs_awaiting_results(db: Session, people: Sequence[int]) -> list[Run]:
    """These people's exams and auditions whose results are not out."""
    exam_modes = [mode.id for mode in MODES.values() if not mode.feedback_at_once]
    # This only narrows the search, so that a class's old exams are not read again for every page.
    likely = or_(Run.submitted_at.is_(None), ~Assignment.released)
    query = select(Run).outerjoin(Run.assignment).where(Run.person_id.in_(people), Run.mode_id.in_(exam_modes), likely)
    return [run for run in db.scalars(query.options(contains_eager(Run.assignment))) if not shows_results(run)]


def learner_of(db: Session, person: Person) -> Learner:
    """What all of a person's answers show of them, as they are marked today.

    It goes on from the remembered learner if that took in just the first of those answers. After a void, an override,
    a carry-over or a release it no longer does, and the learner is worked out afresh.
    """
    counting, learner = _counting(db, person), Learner.from_data(person.learner)
    query = over_slots(select(cast(StoredAnswer.answered_at, String), IS_RIGHT)).where(counting).order_by(*_IN_ORDER)
    history = [f"{at}{right:d}" for at, right in db.execute(query)]
    if learner.fingerprint != _fingerprint(history[: learner.answers]):
        learner = Learner()
    if len(history) > learner.answers:
        for seen in _observations(db, counting, learner.answers, len(history) - learner.answers):
            learner.observe(seen)
    learner.fingerprint = _fingerprint(history)
    return learner


def is_remembered(person: Person, learner: Learner) -> bool:
    return not learner.answers or (person.learner or {}).get("fingerprint") == learner.fingerprint


def remember(person: Person, learner: Learner) -> None:
    person.learner = learner.as_data()


def mistakes(db: Session, person: Person, page: int) -> list[Mistake]:
    """A page of missed, helped or slow answers, newest first; and one more, if there are more."""
    taken, target = StoredAnswer.milliseconds, StoredAnswer.target_milliseconds
    missed_or_slow = or_(~IS_RIGHT, and_(taken > target, taken <= TIMED_UP_TO * target))
    query = over_slots(select(StoredAnswer, Run, IS_RIGHT, HELPED, Item)).join(Item, Item.id == Slot.item_id)
    query = query.where(_counting(db, person), missed_or_slow)
    query = query.order_by(StoredAnswer.answered_at.desc()).offset((page - 1) * MISTAKES_A_PAGE)
    return [
        Mistake(answer, run, right, helped, trap_to_work_on(answer.traps_matched, item.question(answer.step).aim))
        for answer, run, right, helped, item in db.execute(query.limit(MISTAKES_A_PAGE + 1))
    ]


def game_last_caught_in(db: Session, person: Person, trap: str) -> str:
    """The game in which a person last fell into a trap. Empty if they never have."""
    fell = cast(StoredAnswer.traps_matched, String).contains(f'"{trap}"')
    query = over_slots(select(StoredAnswer.game)).where(_counting(db, person), fell)
    return db.scalar(query.order_by(StoredAnswer.answered_at.desc()).limit(1)) or ""


def counted_answer(db: Session, person: Person, token: str, position: int) -> StoredAnswer | None:
    query = over_slots(select(StoredAnswer)).where(_counting(db, person))
    return db.scalar(query.where(Run.token == token, StoredAnswer.position == position))


def _counting(db: Session, person: Person) -> ColumnElement[bool]:
    """Which answers count toward a person's progress."""
    return _counting_for(db, [person.id])


def _counting_for(db: Session, people: Sequence[int]) -> ColumnElement[bool]:
    hidden = [run.id for run in runs_awaiting_results(db, people)]
    return and_(Run.person_id.in_(people), TOWARD_PROGRESS, Run.id.not_in(hidden), COUNTS)


def _fingerprint(history: list[str]) -> str:
    return sha256("".join([LEARNER_VERSION, *history]).encode()).hexdigest()


def _observations(db: Session, which: ColumnElement[bool], skip: int = 0, most: int | None = None) -> list[Observation]:
    one = StoredAnswer
    asked = (one.answered_at, one.skill, one.game, one.rulebook, one.level, IS_RIGHT, one.traps_contained)
    how = (Run.mode_id.in_([PLACEMENT.id, FIXED_PLACEMENT.id]), HELPED, Run.mode_id == TODAY.id)
    query = select(*asked, one.traps_matched, one.milliseconds, one.target_milliseconds, *how)
    rows = db.execute(over_slots(query).where(which).order_by(*_IN_ORDER).offset(skip).limit(most))
    # An answer that an instructor has marked right fell into no trap.
    return [replace(seen, matched=[]) if seen.correct and seen.matched else seen for seen in starmap(Observation, rows)]
