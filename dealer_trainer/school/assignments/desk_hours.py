"""When the ruling desk is closed, so that it cannot answer an exam."""

from sqlalchemy import or_, select
from sqlalchemy.orm import Session, contains_eager

from ...i18n import N_
from ..runs import clock
from ..storage.tables import Assignment, Enrolment, Person, Run


def why_closed(db: Session, person: Person | None) -> str | None:
    """Why the desk is closed to someone, as a marked message. It is always open to instructors."""
    if person and person.role == "instructor":
        return None
    own_id = person.id if person else None
    query = select(Run).join(Run.assignment).join(Run.enrolment).options(contains_eager(Run.assignment))
    query = query.where(Assignment.exam, Run.submitted_at.is_(None), Enrolment.removed_at.is_(None))
    may_close = or_(Assignment.closes_desk.is_(True), Assignment.minutes.is_not(None), Run.person_id == own_id)
    sitting = [attempt for attempt in db.scalars(query.where(may_close)) if not clock.is_over(attempt)]
    if any(attempt.person_id == own_id for attempt in sitting):
        return N_("The ruling desk is closed while you have an exam under way.")
    if any(attempt.assignment and attempt.assignment.keeps_desk_closed for attempt in sitting):
        return N_("The ruling desk is closed while an exam is being sat. It opens again when that is over.")
    return None
