"""Classes, and who teaches them."""

from dataclasses import dataclass

from sqlalchemy import Select, delete, select
from sqlalchemy.orm import Session

from ...cardroom.room import Room
from ...errors import Refusal
from ...i18n import N_
from ..storage.tables import Classroom, Person, Teaching, Weights
from ..storage.texts import checked_title
from .codes import CLASS_CODE, new_code

ARCHIVED = N_("This class is archived.")


@dataclass(frozen=True)
class ClassSettings:
    name: str
    room: Room
    time_zone: str


def create(db: Session, instructor: Person, settings: ClassSettings) -> Classroom:
    classroom = Classroom(code=_unused_code(db))
    update(classroom, settings)
    db.add(classroom)
    db.flush()
    share(db, classroom, instructor).owns = True
    return classroom


def update(classroom: Classroom, settings: ClassSettings) -> None:
    classroom.name, classroom.time_zone = checked_title(settings.name), settings.time_zone
    classroom.room = settings.room


def checked_weights(weights: Weights) -> Weights:
    if sum(weights) != 100:
        raise Refusal(N_("The weights must add up to 100. These make %(total)s."), total=sum(weights))
    return weights


def ids_taught_by(instructor: Person) -> "Select[int]":
    """The query for an instructor's classes. Nobody teaches one that is deleted."""
    return (
        select(Classroom.id).join(Teaching).where(Teaching.person_id == instructor.id, Classroom.deleted_at.is_(None))
    )


def taught_by(db: Session, instructor: Person, archived: bool = False) -> list[Classroom]:
    theirs = Classroom.id.in_(ids_taught_by(instructor))
    query = select(Classroom).where(theirs, Classroom.archived_at.is_not(None) == archived)
    return list(db.scalars(query.order_by(Classroom.id.desc())))


def teaches(db: Session, person: Person, classroom_id: int) -> bool:
    return db.scalar(ids_taught_by(person).where(Classroom.id == classroom_id)) is not None


def owns(db: Session, person: Person, classroom_id: int) -> bool:
    teaching = db.get(Teaching, (classroom_id, person.id))
    return teaching is not None and teaching.owns


def owned_by(db: Session, owner: Person) -> list[Classroom]:
    """The classes that an instructor owns, newest first, archived and deleted ones included."""
    query = select(Classroom).join(Teaching).where(Teaching.person_id == owner.id, Teaching.owns)
    return list(db.scalars(query.order_by(Classroom.id.desc())))


def teachers(db: Session, classroom: Classroom) -> list[Person]:
    """A class's instructors: its owner, then the one who would own it next, and so on."""
    query = select(Person).join(Teaching).where(Teaching.classroom_id == classroom.id)
    return list(db.scalars(query.order_by(Teaching.owns.desc(), Person.id)))


def share(db: Session, classroom: Classroom, instructor: Person) -> Teaching:
    return db.merge(Teaching(classroom_id=classroom.id, person_id=instructor.id))


def unshare(db: Session, classroom: Classroom, instructor_id: int, by: Person) -> None:
    """Take a class away from an instructor. Its owner can only leave it, and it then passes to a colleague."""
    owner, *others = teachers(db, classroom)
    if instructor_id == owner.id:
        if by is not owner:
            message = N_("This class belongs to %(name)s, so nobody else can take it away from them.")
            raise Refusal(message, name=owner.name)
        if not others:
            raise Refusal(N_("A class needs at least one instructor."))
        share(db, classroom, others[0]).owns = True
    db.execute(delete(Teaching).where(Teaching.classroom_id == classroom.id, Teaching.person_id == instructor_id))


def _unused_code(db: Session) -> str:
    code = new_code(CLASS_CODE)
    return _unused_code(db) if db.scalar(select(Classroom.id).where(Classroom.code == code)) else code
