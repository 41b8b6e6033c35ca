"""A class's review of the house's own questions: which are on offer to a trainee, and which is due."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from sqlalchemy import select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...formats.names import name_key
from ...i18n import N_
from ..runs import clock
from ..runs.marks import IS_RIGHT, over_slots
from ..runs.modes import EXAM, HOUSE_REVIEW
from ..runs.starting import NewRun
from ..sets import house_exams, house_questions
from ..storage.tables import (
    Assignment,
    Classroom,
    Enrolment,
    HouseQuestion,
    Item,
    Person,
    Run,
    Slot,
    StoredAnswer,
    Teaching,
    now,
)
from .past_answers import runs_awaiting_results

# In daily practice, one question in this many is the house's while any is due.
EVERY = 4
ROUND_LENGTH = 10
# How long a question rests after so many right answers running. A little under whole days, for those who come daily.
_RESTS = tuple(timedelta(hours=24 * days - 6) for days in (1, 3, 7, 14, 30))


@dataclass(frozen=True)
class Reviewed:
    """Where a trainee stands on one question."""

    question: HouseQuestion
    last_asked: datetime | None = None
    right_running: int = 0

    @property
    def is_due(self) -> bool:
        if not (self.last_asked and self.right_running):
            return True
        return now() - self.last_asked >= _RESTS[min(self.right_running, len(_RESTS)) - 1]

    @property
    def urgency(self) -> tuple[bool, bool, float]:
        """The least comes first: what was missed, then what is new, then what has rested longest."""
        is_missed = self.last_asked is not None and not self.right_running
        return not self.is_due, not is_missed, self.last_asked.timestamp() if self.last_asked else 0


def questions_of(db: Session, classroom: Classroom) -> list[HouseQuestion]:
    """The questions of all a class's instructors."""
    return house_questions.owned_by(db, db.scalars(select(Teaching.person_id).filter_by(classroom_id=classroom.id)))


def on_offer(db: Session, person: Person | None) -> list[Reviewed]:
    """The questions under their class's topics, less any that an exam holds back."""
    if not (person and person.classroom and person.classroom.review_topics):
        return []
    topics = set(map(name_key, person.classroom.review_topics))
    met = _met(db, person)
    held = _held(db, person, met.keys())
    return [
        Reviewed(one, *met.get(one.id, (None, 0)))
        for one in questions_of(db, person.classroom)
        if name_key(one.facts.topic) in topics and one.id not in held
    ]


def by_topic(reviewed: Sequence[Reviewed]) -> dict[str, list[Reviewed]]:
    of_question = {one.question: one for one in reviewed}
    return {topic: [of_question[one] for one in its] for topic, its in house_questions.by_topic(of_question).items()}


def next_due(db: Session, run: Run, rng: Random) -> Item | None:
    """The question that is most due, of those that this run has not asked yet."""
    if not (offered := on_offer(db, run.person)):
        return None
    asked = set(db.scalars(select(Item.house_question_id).join(Slot).where(Slot.run_id == run.id)))
    due = _in_order([one for one in offered if one.is_due and one.question.id not in asked], rng)
    return _item(due[0], rng) if due else None


def deal_round(db: Session, person: Person | None, topic: str | None, rng: Random) -> NewRun:
    """A round on one topic, or on all. What is most due comes into it first."""
    offered = [one for one in on_offer(db, person) if topic in (None, one.question.facts.topic)]
    if not offered:
        raise Refusal(N_("Your class has no such questions to review just now."))
    return NewRun(HOUSE_REVIEW, [_item(one, rng) for one in _in_order(offered, rng)[:ROUND_LENGTH]])


def _held(db: Session, person: Person, met: Set[int | None]) -> set[int | None]:
    """The questions of an exam that they are sitting; and of one to come or unreleased, any that are new to them."""
    attempts = list(db.scalars(select(Run).where(Run.person_id == person.id, Run.mode_id == EXAM.id)))
    sitting = [run.assignment_id for run in attempts if not clock.is_over(run)]
    their_classes = select(Enrolment.classroom_id).where(Enrolment.person_id == person.id)
    not_sat = Assignment.classroom_id.in_(their_classes) & Assignment.id.not_in([run.assignment_id for run in attempts])
    to_come = house_exams.questions_in(db, ~Assignment.released | not_sat)
    return house_exams.questions_in(db, Assignment.id.in_(sitting)) | (to_come - met)


def _in_order(reviewed: Sequence[Reviewed], rng: Random) -> list[Reviewed]:
    return sorted(rng.sample(reviewed, len(reviewed)), key=lambda one: one.urgency)


def _item(reviewed: Reviewed, rng: Random) -> Item:
    return reviewed.question.item(reviewed.question.facts.shuffled(rng))


def _met(db: Session, person: Person) -> dict[int | None, tuple[datetime, int]]:
    """By question, when they last answered it and saw the result, and how many times running they were right."""
    hidden = [run.id for run in runs_awaiting_results(db, [person.id])]
    query = over_slots(select(Item.house_question_id, StoredAnswer.answered_at, IS_RIGHT)).join(Slot.item)
    query = query.where(Run.person_id == person.id, Run.id.not_in(hidden), StoredAnswer.topic.is_not(None))
    met: dict[int | None, tuple[datetime, int]] = {}
    for question_id, at, right in db.execute(query.order_by(StoredAnswer.answered_at)):
        earlier = met[question_id][1] if question_id in met else 0
        met[question_id] = at, earlier + 1 if right else 0
    return met
