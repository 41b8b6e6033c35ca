"""A person's stored answers, as progress reads them. An exam's count only once its results are out."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, and_, or_, select, update
from sqlalchemy.orm import Session

from ..runs.marks import MARK, SLOT_OF_ANSWER
from ..storage.tables import Assignment, Person, Round, Slot, StoredAnswer, now
from .learner import TIMED_UP_TO, Learner, Observation
from .readiness import RECENT_DAYS

MISTAKES_A_PAGE = 25
# Of a long history taken in at once, older answers say little that these do not.
MOST_TO_CATCH_UP = 500
Query = TypeVar("Query", bound="Select[*tuple[Any, ...]]")


def recent(db: Session, person: Person) -> list[Observation]:
    return _observations(db, person, StoredAnswer.answered_at > now() - timedelta(days=RECENT_DAYS))[1]


def learner_of(db: Session, person: Person) -> Learner:
    """Brought up to date with whatever has been answered or released since it was last asked for."""
    if db.scalar(_visible(select(StoredAnswer.position), person).where(~StoredAnswer.learned).limit(1)):
        # Writing first makes two requests take turns, so that no answer is learned twice.
        db.execute(update(Person).where(Person.id == person.id).values(role=Person.role))
        db.refresh(person, ["learner"])
        keys, fresh = _observations(db, person, ~StoredAnswer.learned)
        learner = Learner.from_data(person.learner or {})
        for seen in fresh[-MOST_TO_CATCH_UP:]:
            learner.observe(seen)
        person.learner = learner.as_data()
        if keys:
            db.execute(update(StoredAnswer), [key | {"learned": True} for key in keys])
        db.commit()
    return Learner.from_data(person.learner or {})


def mistakes(db: Session, person: Person, page: int) -> list[tuple[StoredAnswer, Round, bool]]:
    """Missed or slow, newest first, each with its round and its mark. One more than a page, if there are more."""
    taken, target = StoredAnswer.milliseconds, StoredAnswer.target_milliseconds
    query = _visible(select(StoredAnswer, Round, MARK), person).where(
        or_(~MARK, and_(taken > target, taken <= TIMED_UP_TO * target))
    )
    query = (
        query.order_by(StoredAnswer.answered_at.desc()).offset((page - 1) * MISTAKES_A_PAGE).limit(MISTAKES_A_PAGE + 1)
    )
    return [(answer, round_, mark) for answer, round_, mark in db.execute(query)]


def visible_answer(db: Session, person: Person, token: str, position: int) -> StoredAnswer | None:
    found: StoredAnswer | None = db.scalar(
        _visible(select(StoredAnswer), person).where(Round.token == token, StoredAnswer.position == position)
    )
    return found


def _visible(query: Query, person: Person) -> Query:
    """A retry is of a hand already seen, so it says nothing about the trainee."""
    over = or_(Round.submitted_at.is_not(None), and_(Round.ends_at <= now(), Assignment.paused_at.is_(None)))
    out = or_(~Round.exam, and_(over, or_(Round.assignment_id.is_(None), Assignment.released)))
    return (
        query.select_from(StoredAnswer)
        .join(Slot, SLOT_OF_ANSWER)
        .join(Round, Round.id == StoredAnswer.round_id)
        .outerjoin(Assignment, Assignment.id == Round.assignment_id)
        .where(StoredAnswer.person_id == person.id, Round.mode != "retry", ~Slot.voided, out)
    )


def _observations(
    db: Session, person: Person, which: ColumnElement[bool]
) -> tuple[list[dict[str, Any]], list[Observation]]:
    one = StoredAnswer
    columns = (
        one.answered_at,
        one.skill,
        one.game,
        one.rulebook,
        one.level,
        MARK,
        one.traps_contained,
        one.traps_matched,
    )
    query = select(
        one.round_id, one.position, *columns, one.milliseconds, one.target_milliseconds, Round.mode == "placement"
    )
    keys, seen = [], []
    rows: Iterable[Any] = db.execute(_visible(query, person).where(which).order_by(one.answered_at))
    for round_id, position, *values in rows:
        keys.append({"round_id": round_id, "position": position})
        seen.append(replace(found, matched=[]) if (found := Observation(*values)).correct else found)
    return keys, seen
