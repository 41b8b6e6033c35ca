"""Removing an instructor from the school. All that they made for teaching passes to a colleague, their heir."""

from sqlalchemy import delete, update
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..accounts import instructors, people
from ..storage.tables import Course, DrillSet, HouseQuestion, HouseRulebook, Invitation, Person
from . import classrooms


def may_remove(db: Session, by: Person, leaver: Person) -> bool:
    """Anyone may leave, but only the school's head may remove someone else."""
    return by is leaver or by is instructors.head(db)


def heirs(db: Session, leaver: Person) -> list[Person]:
    return [instructor for instructor in instructors.all_instructors(db) if instructor is not leaver]


def remove_instructor(db: Session, leaver: Person, heir: Person) -> None:
    """Hand an instructor's work over, close their invitations, and erase their account."""
    if heir not in heirs(db, leaver):
        raise Refusal(N_("Choose another instructor to take over.")).about("heir")
    for classroom in classrooms.owned_by(db, leaver):
        classrooms.share(db, classroom, heir).owns = True
    for table in (Course, DrillSet, HouseQuestion, HouseRulebook):
        db.execute(update(table).where(table.owner_id == leaver.id).values(owner_id=heir.id))
    # One whose maker is not known may be theirs, and would let them back in.
    db.execute(delete(Invitation).where(Invitation.made_by.in_([leaver.name, ""])))
    people.erase(db, leaver)
