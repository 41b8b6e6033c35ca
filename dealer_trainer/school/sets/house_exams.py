"""The house's questions that are in exams. No other cards can stand in for one, so asking it gives it away."""

from sqlalchemy import ColumnElement, exists, or_, select
from sqlalchemy.orm import Session, aliased

from ..storage.tables import Assignment, Enrolment, Entry, Item, Run, Slot


def questions_in(db: Session, exams: ColumnElement[bool]) -> set[int | None]:
    """The ids of the house's questions in these exams."""
    query = select(Item.house_question_id).join(Entry).join(Assignment, Assignment.set_id == Entry.set_id)
    return set(db.scalars(query.where(Item.house_question_id.is_not(None), Assignment.exam, exams)))


def places_held(db: Session, set_id: int) -> list[int]:
    """The places in a set of the house's questions that are in an exam whose results are not out."""
    return _places(db, set_id, Item.house_question_id.in_(questions_in(db, ~Assignment.released)))


def places_seen(db: Session, exam: Assignment) -> list[int]:
    """The places in an exam of the house's questions that its class was asked elsewhere, or that were shown openly."""
    asked = aliased(Item)
    in_class = select(Enrolment.person_id).where(Enrolment.classroom_id == exam.classroom_id)
    elsewhere = (Run.assignment_id.is_distinct_from(exam.id), Run.person_id.in_(in_class))
    in_a_run = exists().where(Slot.item_id == asked.id, Run.id == Slot.run_id, *elsewhere)
    is_seen = exists().where(asked.house_question_id == Item.house_question_id, or_(asked.shown_openly, in_a_run))
    return _places(db, exam.set_id, is_seen)


def _places(db: Session, set_id: int, which: ColumnElement[bool]) -> list[int]:
    query = select(Entry.place).join(Entry.item).where(Entry.set_id == set_id, which)
    return list(db.scalars(query.order_by(Entry.place)))
