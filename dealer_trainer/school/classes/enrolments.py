"""Looking after a class's trainees: listing, renaming, removing and erasing them, and resetting a password."""

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...formats.names import name_key
from ...formats.roster import Identifiers
from ...i18n import N_
from ..accounts import people, throttle
from ..accounts.passwords import set_password
from ..accounts.sign_ins import sign_out_everywhere
from ..storage import items, receipts, uploads
from ..storage.tables import Classroom, Deal, Enrolment, Person, Run, Slot, now
from ..storage.texts import checked_name
from .codes import SLIP_CODE, new_code
from .identifiers import Holders, identifiers_of

MOST_TRAINEES = 1000


def trainees(db: Session, classroom: Classroom, removed: bool = False) -> list[Enrolment]:
    state = Enrolment.removed_at.is_not(None) if removed else Enrolment.removed_at.is_(None)
    found = db.scalars(select(Enrolment).where(Enrolment.classroom_id == classroom.id, state)).all()
    if not any(trainee.surname for trainee in found):
        return sorted(found, key=lambda trainee: name_key(trainee.name))
    # Among surnames, a name that came without one goes by its last word, or the list would look unsorted.
    return sorted(found, key=lambda one: name_key(f"{one.surname or one.name.rpartition(' ')[2]} {one.name}"))


def named(db: Session, classroom: Classroom, name: str) -> Enrolment | None:
    return db.scalar(select(Enrolment).where(Enrolment.classroom_id == classroom.id, Enrolment.login == name_key(name)))


def removed_named(db: Session, classroom: Classroom, name: str) -> Enrolment | None:
    """The last trainee of this name to be removed from a class."""
    namesakes = [one for one in trainees(db, classroom, removed=True) if name_key(one.name) == name_key(name)]
    return max(namesakes, key=lambda one: one.id, default=None)


def enrolment_in(person: Person, classroom_id: int) -> Enrolment | None:
    """A person's place in a class, even if they have been removed from it."""
    return next((one for one in person.enrolments if one.classroom_id == classroom_id), None)


def enrol(db: Session, classroom: Classroom, name: str, person: Person) -> Enrolment:
    db.add(trainee := Enrolment(person=person, classroom=classroom, name=name, login=name_key(name)))
    return trainee


def surname_in(name: str, surname: str | None) -> str | None:
    """A surname, if it is still part of the name after that was corrected."""
    return surname if surname and name_key(surname) in name_key(name) else None


def check_room(db: Session, classroom: Classroom, more: int) -> None:
    count = select(func.count()).where(Enrolment.classroom_id == classroom.id, Enrolment.removed_at.is_(None))
    if db.execute(count).scalar_one() + more > MOST_TRAINEES:
        raise Refusal(N_("A class holds at most %(most)s trainees."), most=MOST_TRAINEES)


def rename(db: Session, trainee: Enrolment, name: str) -> None:
    """Change the name that a class knows a trainee by. An account of their own keeps the name that they gave it."""
    name = checked_name(name)
    if not trainee.removed_at:
        if named(db, trainee.classroom, name) not in (None, trainee):
            raise people.name_taken(name)
        trainee.login = name_key(name)
    trainee.name, trainee.surname = name, surname_in(name, trainee.surname)
    if not trainee.person.login:
        trainee.person.name = name


def set_identifiers(db: Session, trainee: Enrolment, typed: Identifiers) -> None:
    """Change a trainee's email and ID number. A removed trainee's are checked when they are put back."""
    holders = Holders([] if trainee.removed_at else trainees(db, trainee.classroom))
    email = holders.checked("email", typed.email, trainee)
    id_number = holders.checked("id_number", typed.id_number, trainee)
    trainee.email, trainee.id_number = email, id_number


def why_no_reset(trainee: Enrolment) -> str | None:
    """Why a class may not reset a trainee's password, as a marked message. A slip opens their whole account."""
    if trainee.removed_at:
        return N_("Put this trainee back in the class first.")
    if trainee.person.login:
        return N_(
            "They made this account themselves, so a class cannot reset its password. "
            "On the server, run: dealer-trainer reset-password NAME"
        )
    if next(place for place in trainee.person.enrolments if place.is_kept) is not trainee:
        return N_(
            "Only their first class can reset this password. Or on the server, run: dealer-trainer reset-password NAME"
        )
    return None


def reset_password(db: Session, trainee: Enrolment) -> None:
    """Give a trainee a new slip in place of their password, so that no instructor ever knows one."""
    if reason := why_no_reset(trainee):
        raise Refusal(reason)
    set_password(db, trainee.person, None)
    trainee.slip = new_code(SLIP_CODE)


def remove(db: Session, trainee: Enrolment) -> None:
    """Take a trainee out of the class. Their results stay, archived, and their name is free again."""
    trainee.removed_at = trainee.removed_at or now()
    trainee.login = None
    take_slip_along(trainee)
    trainee.slip = None
    if not trainee.person.can_sign_in:
        trainee.person.slip = None
        sign_out_everywhere(db, trainee.person)


def take_slip_along(leaver: Enrolment) -> None:
    """Keep a leaver's slip working if their account is used elsewhere: after a reset, it is their only way in."""
    if leaver.slip and leaver.person.can_sign_in:
        leaver.person.slip = leaver.slip


def deleted_with(person: Person) -> Classroom | None:
    """The deleted class that an account will be erased with, if it has no other."""
    if person.login or not all(place.classroom.deleted_at for place in person.enrolments):
        return None
    return next((place.classroom for place in person.enrolments), None)


def restore(db: Session, trainee: Enrolment) -> None:
    check_room(db, trainee.classroom, bool(trainee.removed_at))
    if trainee.removed_at:
        trainee.come_back(trainee.removed_at)
    trainee.removed_at = None
    person = trainee.person
    if not (person.password_hash or person.slip or any(place.slip for place in person.current_enrolments)):
        trainee.slip = new_code(SLIP_CODE)
    rename(db, trainee, trainee.name)
    set_identifiers(db, trainee, identifiers_of(trainee))


def erase(db: Session, trainee: Enrolment) -> None:
    """Delete a trainee's place and attempts; and the person too, unless they have an account or class besides."""
    person = trainee.person
    used = [*db.scalars(select(Slot.item_id).join(Run).where(Run.enrolment_id == trainee.id))]
    used += db.scalars(select(Deal.item_id).where(Deal.enrolment_id == trainee.id))
    remove(db, trainee)
    uploads.discard(db, trainee.classroom_id)
    receipts.forget_notices(db)
    only_here = trainee.is_whole_account
    db.execute(delete(Enrolment).where(Enrolment.id == trainee.id))
    if only_here:
        people.erase(db, person)
    items.discard_unused(db, used)


def may_erase_own_account(person: Person) -> bool:
    """Whether a trainee may erase themselves. A class's results are its instructor's to delete, until it is deleted."""
    return person.role == "trainee" and all(place.classroom.deleted_at for place in person.enrolments)


def erase_own_account(db: Session, person: Person) -> None:
    places = [place.id for place in person.enrolments]
    dealt = db.scalars(select(Deal.item_id).where(Deal.enrolment_id.in_(places))).all()
    for place in person.enrolments:
        uploads.discard(db, place.classroom_id)
    people.erase(db, person)
    items.discard_unused(db, dealt)


def clear_blocks(db: Session, classroom: Classroom) -> None:
    throttle.unblock_people(db, [trainee.person_id for trainee in trainees(db, classroom)])
    throttle.unblock_addresses(db)
