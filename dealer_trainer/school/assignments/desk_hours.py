"""When the ruling desk is closed, so that it cannot answer an exam."""

from sqlalchemy import exists, or_, select
from sqlalchemy.orm import Session

from ...i18n import N_
from ..storage.tables import Assignment, Person, Round, now


def why_closed(db: Session, person: Person | None) -> str | None:
    """A marked message. It is always open to instructors."""
    if person and person.role == "instructor":
        return None
    running = or_(Round.ends_at.is_(None), Round.ends_at > now(), Round.ends_at > Assignment.paused_at)
    under_way = (Assignment.exam, Round.assignment_id == Assignment.id, Round.submitted_at.is_(None), running)
    if person and db.scalar(select(exists().where(*under_way, Round.person_id == person.id))):
        return N_("The ruling desk is closed while you have an exam under way.")
    if db.scalar(select(exists().where(Assignment.closes_desk, *under_way))):
        return N_("An instructor has closed the ruling desk until an exam is over.")
    return None
