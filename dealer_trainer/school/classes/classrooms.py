"""Classes, and who teaches them."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from ...cardroom.house import CardRoom
from ...drills.skill import TargetTime
from ...drills.skills import SKILLS
from ...errors import Refusal
from ...i18n import N_
from ..storage.tables import Classroom, Person, Teaching, Weights
from ..storage.texts import checked_title
from .codes import CLASS_CODE, new_code

ARCHIVED = N_("This class is archived.")


@dataclass(frozen=True)
class ClassSettings:
    name: str
    room: CardRoom
    time_zone: str


def create(db: Session, instructor: Person, settings: ClassSettings) -> Classroom:
    classroom = Classroom(code=_unused_code(db))
    update(classroom, settings)
    db.add(classroom)
    db.flush()
    share(db, classroom, instructor)
    return classroom


def update(classroom: Classroom, settings: ClassSettings) -> None:
    classroom.name, classroom.time_zone = checked_title(settings.name), settings.time_zone
    set_room(classroom, settings.room)


def set_room(classroom: Classroom, room: CardRoom) -> None:
    classroom.rules, classroom.games, classroom.house = room.rules, list(room.games), room.house


def set_targets(classroom: Classroom, targets: Mapping[str, TargetTime]) -> None:
    """Give a class its own target times. Only those that differ from ours are kept."""
    if not all(map(any, targets.values())):
        raise Refusal(N_("A target time must be more than zero."))
    classroom.targets = {skill: target for skill, target in targets.items() if target != SKILLS[skill].target}


def checked_weights(weights: Weights) -> Weights:
    if sum(weights) != 100:
        raise Refusal(N_("The weights must add up to 100. These make %(total)s."), total=sum(weights))
    return weights


def taught_by(db: Session, instructor: Person, archived: bool = False) -> list[Classroom]:
    query = (
        select(Classroom)
        .join(Teaching)
        .where(Teaching.person_id == instructor.id, Classroom.archived_at.is_not(None) == archived)
    )
    return list(db.scalars(query.order_by(Classroom.id.desc())))


def teaches(db: Session, person: Person, classroom_id: int) -> bool:
    return db.get(Teaching, (classroom_id, person.id)) is not None


def teachers(db: Session, classroom: Classroom) -> list[Person]:
    query = select(Person).join(Teaching).where(Teaching.classroom_id == classroom.id)
    return list(db.scalars(query.order_by(Person.login)))


def share(db: Session, classroom: Classroom, instructor: Person) -> None:
    db.merge(Teaching(classroom_id=classroom.id, person_id=instructor.id))


def unshare(db: Session, classroom: Classroom, instructor_id: int) -> None:
    if all(teacher.id == instructor_id for teacher in teachers(db, classroom)):
        raise Refusal(N_("A class needs at least one instructor."))
    db.execute(delete(Teaching).where(Teaching.classroom_id == classroom.id, Teaching.person_id == instructor_id))


def _unused_code(db: Session) -> str:
    code = new_code(CLASS_CODE)
    return _unused_code(db) if db.scalar(select(Classroom.id).where(Classroom.code == code)) else code
