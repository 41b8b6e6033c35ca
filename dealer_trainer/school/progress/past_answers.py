"""A person's stored answers, as progress reads them. An exam's count only once its results are out."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, String, and_, case, cast, or_, select
from sqlalchemy.orm import Session, contains_eager

from ...cardroom.room import Room
from ...drills.question import Question
from ...drills.skills import trap_to_work_on
from ...drills.trap import Trap
from ...formats.documents import digest_of
from ..runs.marks import COUNTS, HELPED, IS_RIGHT, TOWARD_PROGRESS, over_slots, shows_results
from ..runs.modes import IN_THE_BOX, MODES, PLACEMENTS, TODAY
from ..storage.tables import Assignment, Classroom, Enrolment, Item, Person, Run, Slot, StoredAnswer, now
from ..table_tests import marking
from .learner import TIMED_UP_TO, Learner, Observation
from .readiness import RECENT_DAYS, Evidence, GameReadiness
from .target_times import target_times

MISTAKES_A_PAGE = 25
# Raise it with any change to how a learner or a board's row is worked out. Remembered ones are then made afresh.
REVISION = 6
_IN_ORDER = (StoredAnswer.answered_at, StoredAnswer.run_id, StoredAnswer.position)
# The house's own questions have no skill, game or target time, and no part in who is ready.
_IS_DEALT = StoredAnswer.topic.is_(None)

# A person, for all that they have answered; or their place in a class, for what that class may see of it.
Whose = Person | Enrolment


@dataclass(frozen=True)
class Mistake:
    answer: StoredAnswer
    question: Question
    run: Run
    # If so, it was slow.
    right: bool
    helped: bool
    target_milliseconds: int | None

    @property
    def to_work_on(self) -> Trap | None:
        return trap_to_work_on(self.answer.traps_matched, self.question.aim)


def seen_by_class(trainees: Sequence[Enrolment]) -> ColumnElement[bool]:
    """The runs that a class may see of its trainees: its own work and their own practice, never another class's."""
    return and_(
        Run.person_id.in_([trainee.person_id for trainee in trainees]),
        or_(Run.enrolment_id.is_(None), Run.enrolment_id.in_([trainee.id for trainee in trainees])),
    )


def recent(db: Session, whose: Whose) -> list[Observation]:
    """The answers that readiness goes by, oldest first."""
    return [seen for _person, seen in _observations(db, and_(_counting(db, whose), _is_recent()), _timed_by(whose))]


def recent_in_class(db: Session, classroom: Classroom, trainees: Sequence[Enrolment]) -> dict[int, list[Observation]]:
    """The same for several of a class's trainees at once, by person."""
    found: dict[int, list[Observation]] = {trainee.person_id: [] for trainee in trainees}
    which = and_(seen_by_class(trainees), _is_marked(db, list(found)), _is_recent())
    for person, seen in _observations(db, which, classroom):
        found[person].append(seen)
    return found


def readiness_of(db: Session, whose: Whose, room: Room, seen: Sequence[Observation]) -> dict[str, GameReadiness]:
    """Judge each game from these recent answers; in a class, with the table test that counts."""
    test = table_tests_of(db, [whose]).get(whose.id) if isinstance(whose, Enrolment) else None
    return Evidence(seen, room).judge(test)


def table_tests_of(db: Session, trainees: Sequence[Enrolment]) -> dict[int, int]:
    """By enrolment, the percentage of the table test that counts, for those who have one."""
    scores = marking.counted_scores(db, [one for one in trainees if not one.excused_table_test])
    return {trainee: score.percent or 0 for trainee, score in scores.items()}


def runs_awaiting_results(db: Session, people: Sequence[int]) -> list[Run]:
    """These people's exams and auditions whose results are not out."""
    exam_modes = [mode.id for mode in MODES.values() if not mode.feedback_at_once]
    # This only narrows the search, so that a class's old exams are not read again for every page.
    likely = or_(Run.submitted_at.is_(None), ~Assignment.released)
    query = select(Run).outerjoin(Run.assignment).where(Run.person_id.in_(people), Run.mode_id.in_(exam_modes), likely)
    return [run for run in db.scalars(query.options(contains_eager(Run.assignment))) if not shows_results(run)]


def learner_of(db: Session, whose: Whose) -> Learner:
    """What someone's answers show of them, as they are marked today and against today's target times.

    It goes on from the remembered learner if that took in just the first of those answers. After a void, an override,
    a carry-over, a release or a new target it no longer does, and the learner is worked out afresh.
    """
    person = whose.person if isinstance(whose, Enrolment) else whose
    counting = and_(_counting(db, whose), _IS_DEALT)
    learner = Learner.from_data(person.learner)
    holder = _timed_by(whose)
    query = over_slots(select(cast(StoredAnswer.answered_at, String), IS_RIGHT)).where(counting).order_by(*_IN_ORDER)
    history = [f"{at}{right:d}" for at, right in db.execute(query)]
    if learner.fingerprint != _fingerprint(history[: learner.answers], holder):
        learner = Learner()
    if len(history) > learner.answers:
        for _person, seen in _observations(db, counting, holder, learner.answers, len(history) - learner.answers):
            learner.observe(seen)
    learner.fingerprint = _fingerprint(history, holder)
    return learner


def is_remembered(person: Person, learner: Learner) -> bool:
    return not learner.answers or (person.learner or {}).get("fingerprint") == learner.fingerprint


def remember(person: Person, learner: Learner) -> None:
    person.learner = learner.as_data()


def mistakes(db: Session, person: Person, page: int) -> list[Mistake]:
    """A page of missed, helped or slow answers, newest first; and one more, if there are more."""
    taken, target = StoredAnswer.milliseconds, _target(person)
    missed_or_slow = or_(~IS_RIGHT, and_(taken > target, taken <= TIMED_UP_TO * target))
    query = over_slots(select(StoredAnswer, Item, Run, IS_RIGHT, HELPED, target)).join(Item, Item.id == Slot.item_id)
    query = query.where(_counting(db, person), missed_or_slow)
    query = query.order_by(StoredAnswer.answered_at.desc()).offset((page - 1) * MISTAKES_A_PAGE)
    return [
        Mistake(answer, item.question(answer.step), run, right, helped, milliseconds)
        for answer, item, run, right, helped, milliseconds in db.execute(query.limit(MISTAKES_A_PAGE + 1))
    ]


def last_caught_by(db: Session, whose: Whose, trap: str) -> Question | None:
    """The last question in which someone fell into a trap."""
    fell = cast(StoredAnswer.traps_matched, String).contains(f'"{trap}"')
    query = over_slots(select(Slot)).where(_counting(db, whose), fell, ~IS_RIGHT)
    slot = db.scalar(query.order_by(StoredAnswer.answered_at.desc()).limit(1))
    return slot.question if slot else None


def game_last_caught_in(db: Session, person: Person, trap: str) -> str:
    """The game in which a person last fell into a trap. Empty if they never have."""
    question = last_caught_by(db, person, trap)
    return question.room.game.id if question else ""


def counted_answer(db: Session, person: Person, token: str, position: int) -> StoredAnswer | None:
    query = over_slots(select(StoredAnswer)).where(_counting(db, person))
    return db.scalar(query.where(Run.token == token, StoredAnswer.position == position))


def _timed_by(whose: Whose) -> Classroom | Person:
    return whose.classroom if isinstance(whose, Enrolment) else whose


def _target(holder: Classroom | Person) -> ColumnElement[int]:
    """The milliseconds that an answer should have taken."""
    by_skill = {}
    for skill, target in target_times(holder).items():
        base, each_player, each_pot = (round(1000 * seconds) for seconds in target)
        by_skill[skill] = base + each_player * StoredAnswer.players_in + each_pot * StoredAnswer.pots
    return case(by_skill, value=StoredAnswer.skill)


def _is_recent() -> ColumnElement[bool]:
    return StoredAnswer.answered_at > now() - timedelta(days=RECENT_DAYS)


def _counting(db: Session, whose: Whose) -> ColumnElement[bool]:
    """Which answers count toward someone's progress."""
    if isinstance(whose, Enrolment):
        return and_(seen_by_class([whose]), _is_marked(db, [whose.person_id]))
    return and_(Run.person_id == whose.id, _is_marked(db, [whose.id]))


def _is_marked(db: Session, people: Sequence[int]) -> ColumnElement[bool]:
    """Whether an answer of these people's has a mark that says something of them, and that they may know."""
    hidden = [run.id for run in runs_awaiting_results(db, people)]
    return and_(TOWARD_PROGRESS, Run.id.not_in(hidden), COUNTS)


def _fingerprint(history: list[str], holder: Classroom | Person) -> str:
    return digest_of([REVISION, target_times(holder), history]).hex()


def _observations(
    db: Session, which: ColumnElement[bool], holder: Classroom | Person, skip: int = 0, most: int | None = None
) -> Iterator[tuple[int, Observation]]:
    """Some answers, oldest first, each with its person's id."""
    one = StoredAnswer
    traps = (cast(one.traps_contained, String), cast(one.traps_matched, String))
    asked = (one.answered_at, one.skill, one.game, one.rulebook, one.level)
    how = (Run.mode_id.in_([mode.id for mode in PLACEMENTS]), HELPED, Run.mode_id == TODAY.id, Slot.conduct, Run.id)
    in_the_box = Run.mode_id.in_([mode.id for mode in IN_THE_BOX])
    query = select(Run.person_id, IS_RIGHT, *traps, *asked, one.milliseconds, _target(holder), *how, in_the_box)
    query = over_slots(query).where(which, _IS_DEALT).order_by(*_IN_ORDER).offset(skip).limit(most)
    rows: Iterable[Sequence[Any]] = db.connection().execute(query)
    for person, right, contained, matched, at, skill, game, book, level, *rest in rows:
        # An answer that an instructor has marked right fell into no trap.
        fell_into = () if right else _trap_ids(matched)
        yield person, Observation(at, skill, game, book, level, right, _trap_ids(contained), fell_into, *rest)


# A class's board reads the same few lists many thousands of times.
@lru_cache(maxsize=4096)
def _trap_ids(stored: str) -> tuple[str, ...]:
    return tuple(json.loads(stored))
