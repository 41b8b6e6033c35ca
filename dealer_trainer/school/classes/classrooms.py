"""Classes, and who teaches them."""

from collections.abc import Sequence
from functools import cache
from zoneinfo import available_timezones

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from ...drills.selection import Selection
from ...engine.rulebooks import Rulebook
from ...errors import Refusal
from ...formats.rulebooks import rulebook_from, rulebook_in_full
from ...i18n import N_
from ..storage.tables import Classroom, Person, Teaching
from ..storage.texts import checked_title
from .codes import CLASS_CODE, new_code


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def create(db: Session, instructor: Person, name: str, rules: Rulebook, games: Sequence[str], zone: str) -> Classroom:
    classroom = Classroom(code=_unused_code(db))
    _describe(classroom, name, rules, games, zone)
    db.add(classroom)
    db.flush()
    share(db, classroom, instructor)
    return classroom


def update(db: Session, classroom: Classroom, name: str, rules: Rulebook, games: Sequence[str], zone: str) -> None:
    _describe(classroom, name, rules, games, zone)
    db.commit()


def practice_selection(classroom: Classroom) -> Selection:
    return Selection(games=tuple(classroom.games), rules=rulebook_from(classroom.rules))


def taught_by(db: Session, instructor: Person) -> list[Classroom]:
    query = select(Classroom).join(Teaching).where(Teaching.person_id == instructor.id)
    return list(db.scalars(query.order_by(Classroom.id.desc())))


def teaches(db: Session, person: Person, classroom_id: int | None) -> bool:
    return classroom_id is not None and db.get(Teaching, (classroom_id, person.id)) is not None


def teachers(db: Session, classroom: Classroom) -> list[Person]:
    query = select(Person).join(Teaching).where(Teaching.classroom_id == classroom.id)
    return list(db.scalars(query.order_by(Person.login)))


def share(db: Session, classroom: Classroom, instructor: Person) -> None:
    db.merge(Teaching(classroom_id=classroom.id, person_id=instructor.id))
    db.commit()


def unshare(db: Session, classroom: Classroom, instructor_id: int) -> None:
    if all(teacher.id == instructor_id for teacher in teachers(db, classroom)):
        raise Refusal(N_("A class needs at least one instructor."))
    db.execute(delete(Teaching).where(Teaching.classroom_id == classroom.id, Teaching.person_id == instructor_id))
    db.commit()


def _describe(classroom: Classroom, name: str, rules: Rulebook, games: Sequence[str], zone: str) -> None:
    if zone not in time_zones():
        raise Refusal(N_("“%(value)s” is not a time zone. Use one such as Europe/Paris."), value=zone)
    classroom.games = list(Selection(games=tuple(dict.fromkeys(games))).games)
    classroom.name, classroom.rules, classroom.time_zone = checked_title(name), rulebook_in_full(rules), zone


def _unused_code(db: Session) -> str:
    code = new_code(CLASS_CODE)
    return _unused_code(db) if db.scalar(select(Classroom.id).where(Classroom.code == code)) else code
