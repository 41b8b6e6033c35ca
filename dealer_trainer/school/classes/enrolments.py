"""A class's trainees: joining by code, roster places and their slips, renaming and removing."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import func, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...formats.names import name_key
from ...i18n import N_
from ..accounts import passwords as accounts
from ..accounts import throttle
from ..storage.tables import Classroom, Person, new_token, now
from ..storage.texts import checked_name
from .codes import SLIP_CODE, new_code, typed_code

MOST_TRAINEES = 1000


@dataclass(frozen=True)
class RosterPreview:
    new: list[str]
    repeated: list[str]
    already_in: list[str]


def trainees(db: Session, classroom: Classroom, removed: bool = False) -> list[Person]:
    state = Person.removed_at.is_not(None) if removed else Person.removed_at.is_(None)
    found = db.scalars(select(Person).where(Person.classroom_id == classroom.id, state))
    return sorted(found, key=lambda trainee: name_key(trainee.name))


def find_code(db: Session, typed: str, address: str) -> Classroom | Person:
    """The class with this code, or the trainee with this slip."""
    throttle.check(db, address)
    code = typed_code(typed)
    if classroom := db.scalar(select(Classroom).where(Classroom.code == code)):
        return classroom
    if trainee := db.scalar(select(Person).where(Person.slip == code)):
        return trainee
    throttle.note_failure(db, address)
    raise Refusal(N_("No class or unused slip has the code “%(value)s”."), value=typed)


def join(db: Session, classroom: Classroom, name: str, password: str) -> Person:
    if not classroom.joining_open:
        raise Refusal(N_("Joining is closed for this class. Ask your instructor to open it."))
    _check_room(db, classroom, 1)
    trainee = _place(classroom, name)
    if holder := accounts.find_login(db, trainee.login or ""):
        raise Refusal(
            N_("“%(name)s” is on the roster. Use the code on your slip to claim that place.")
            if holder.slip
            else N_("“%(name)s” is already in this class. If that is you, sign in; if not, add an initial."),
            name=holder.name,
        )
    accounts.set_password(trainee, password)
    accounts.save_named(db, trainee)
    return trainee


def claim(db: Session, trainee: Person, password: str) -> None:
    used = update(Person).where(Person.id == trainee.id, Person.slip == trainee.slip).values(slip=None)
    if db.scalar(used.returning(Person.id)) is None:
        raise Refusal(N_("This slip has already been used."))
    accounts.set_password(trainee, password)
    db.commit()


def preview_roster(db: Session, classroom: Classroom, names: Iterable[str]) -> RosterPreview:
    enrolled, seen = {name_key(trainee.name) for trainee in trainees(db, classroom)}, set()
    preview = RosterPreview([], [], [])
    for name in map(checked_name, names):
        key = name_key(name)
        (preview.repeated if key in seen else preview.already_in if key in enrolled else preview.new).append(name)
        seen.add(key)
    _check_room(db, classroom, len(preview.new))
    return preview


def add_roster(db: Session, classroom: Classroom, names: Iterable[str]) -> list[Person]:
    places = [_place(classroom, name, new_code(SLIP_CODE)) for name in preview_roster(db, classroom, names).new]
    db.add_all(places)
    try:
        db.commit()
    except IntegrityError as error:
        raise Refusal(N_("One of these names has just joined. Check the list and add it again.")) from error
    return places


def reset_password(db: Session, trainee: Person) -> None:
    """The trainee gets a new slip, so that no instructor ever knows a password."""
    trainee.slip, trainee.password_hash, trainee.token = new_code(SLIP_CODE), None, new_token()
    throttle.clear(db, [trainee.login])
    db.commit()


def rename(db: Session, trainee: Person, name: str) -> None:
    trainee.name = checked_name(name)
    if not trainee.removed_at:
        trainee.login = accounts.login_for(trainee.classroom_id or 0, trainee.name)
    accounts.save_named(db, trainee)


def remove(db: Session, trainee: Person) -> None:
    """Their results stay, archived, and their name is free again."""
    trainee.removed_at, trainee.login, trainee.slip, trainee.token = now(), None, None, new_token()
    db.commit()


def restore(db: Session, trainee: Person) -> None:
    trainee.removed_at = None
    if not trainee.password_hash:
        trainee.slip = new_code(SLIP_CODE)
    rename(db, trainee, trainee.name)


def clear_blocks(db: Session, classroom: Classroom) -> None:
    throttle.clear(db, [trainee.login for trainee in trainees(db, classroom)], addresses=True)
    db.commit()


def _place(classroom: Classroom, name: str, slip: str | None = None) -> Person:
    name = checked_name(name)
    login = accounts.login_for(classroom.id, name)
    return Person(role="trainee", name=name, login=login, classroom_id=classroom.id, slip=slip)


def _check_room(db: Session, classroom: Classroom, more: int) -> None:
    count = select(func.count()).where(Person.classroom_id == classroom.id, Person.removed_at.is_(None))
    if db.execute(count).scalar_one() + more > MOST_TRAINEES:
        raise Refusal(N_("A class holds at most %(most)s trainees."), most=MOST_TRAINEES)
