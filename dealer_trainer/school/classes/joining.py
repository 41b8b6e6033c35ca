"""Getting into a class: by its code, or by the slip for a place on its roster."""

from typing import NamedTuple

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..accounts import people
from ..accounts.passwords import hash_password, set_password
from ..accounts.throttle import WRONG_TRIES
from ..storage.tables import Classroom, Enrolment, Person, Run
from ..storage.texts import checked_name
from ..storage.transactions import CountedRefusal
from .classrooms import ARCHIVED
from .codes import typed_code
from .enrolments import check_room, enrol, enrolment_in, named


class UsedSlip(NamedTuple):
    place: Enrolment


def find_code(db: Session, typed: str, address: str) -> Classroom | Enrolment | Person | UsedSlip:
    """The class with this code; or the place with this slip, or the account, if the slip has outlived its place."""
    WRONG_TRIES.check(db, address)
    code = typed_code(typed)
    if classroom := db.scalar(select(Classroom).where(Classroom.code == code, Classroom.deleted_at.is_(None))):
        return classroom
    if place := db.scalar(select(Enrolment).where(Enrolment.slip == code, Enrolment.removed_at.is_(None))):
        return place
    if (person := db.scalar(select(Person).where(Person.slip == code))) and person.can_sign_in:
        return person
    if place := db.scalar(select(Enrolment).where(Enrolment.used_slip == code, Enrolment.removed_at.is_(None))):
        return UsedSlip(place)
    WRONG_TRIES.count(db, address)
    raise CountedRefusal(N_("No class or unused slip has the code “%(value)s”."), value=typed).about("code")


def join(db: Session, classroom: Classroom, name: str, person: Person) -> Enrolment:
    """Enrol a person under this name."""
    if classroom.deleted_at:
        raise Refusal(N_("This class has been deleted."))
    if classroom.archived:
        raise Refusal(ARCHIVED)
    if not classroom.joining_open:
        raise Refusal(N_("Joining is closed for this class. Ask your instructor to open it."))
    if enrolment_in(person, classroom.id):
        raise Refusal(N_("You have been in this class before. Ask your instructor to put you back."))
    check_room(db, classroom, 1)
    name = checked_name(name)
    if holder := named(db, classroom, name):
        message = N_("“%(name)s” is already in this class. If that is you, sign in; if not, add an initial.")
        if holder.slip:
            message = N_("“%(name)s” is on the roster. Use the code on your slip to claim that place.")
        raise Refusal(message, name=holder.name).about("name")
    trainee = enrol(db, classroom, name, person)
    db.flush()
    db.expire(person, ["enrolments"])
    return trainee


def join_as_newcomer(db: Session, classroom: Classroom, name: str, password: str) -> Enrolment:
    password_hash = hash_password(db, password)
    return join(db, classroom, name, Person(role="trainee", name=checked_name(name), password_hash=password_hash))


def claim(db: Session, holder: Enrolment | Person, password: str) -> Person:
    """Use up a slip to set its trainee's password, and return their account."""
    slip = holder.slip
    password_hash = hash_password(db, password)
    if holder.slip != slip:
        raise Refusal(N_("This slip has already been used."))
    person = holder.person if isinstance(holder, Enrolment) else holder
    set_password(db, person, password_hash)
    return person


def can_take(db: Session, place: Enrolment, account: Person) -> bool:
    """Whether a slip is for a place that nobody has used, in a class that this account is not in."""
    used = not place.is_whole_account or db.scalar(select(exists().where(Run.person_id == place.person_id)))
    return not used and not enrolment_in(account, place.classroom_id)


def take(db: Session, place: Enrolment, account: Person) -> None:
    """Use up a slip to give its place to an existing account."""
    stand_in, place.person = place.person, account
    place.slip, place.used_slip = None, place.slip
    db.flush()
    people.erase(db, stand_in)
    db.expire(account, ["enrolments"])
