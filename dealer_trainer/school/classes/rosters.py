"""Putting a roster's people in a class, each with a slip."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy.orm import Session

from ...formats.names import name_key
from ...formats.roster import Identifiers, Sheet
from ..storage import uploads
from ..storage.tables import Classroom, Enrolment, Person
from ..storage.texts import checked_name
from .codes import SLIP_CODE, new_code
from .enrolments import check_room, enrol, surname_in, trainees
from .identifiers import identifiers_of

PREVIEW_LIFE = timedelta(days=1)


class Listed(NamedTuple):
    name: str
    surname: str = ""
    identifiers: Identifiers = Identifiers()


def keep_preview(db: Session, classroom: Classroom, sheets: Sequence[Sheet]) -> str:
    """Keep a roster until it has been checked, and return its token."""
    return uploads.keep(db, [sheet.as_data() for sheet in sheets], PREVIEW_LIFE, classroom.id)


def find_preview(db: Session, classroom: Classroom, token: str) -> list[Sheet]:
    """A roster's sheets; none once it has been added, or has expired."""
    return [Sheet.from_data(data) for data in uploads.find(db, token, classroom.id) or ()]


def namesakes(db: Session, classroom: Classroom, names: Mapping[str, str]) -> dict[str, str | None]:
    """The keys whose name is taken: each with the earlier key that has it, or None if someone in the class does."""
    holders: dict[str | None, str | None] = {trainee.login: None for trainee in trainees(db, classroom)}
    first = {key: holders.setdefault(name_key(name), key) for key, name in names.items()}
    return {key: holder for key, holder in first.items() if holder != key}


def add_roster(db: Session, classroom: Classroom, people: Iterable[Listed]) -> list[Enrolment]:
    """Make a place and a slip for each new name."""
    listed = {str(place): one._replace(name=checked_name(one.name)) for place, one in enumerate(people)}
    taken = namesakes(db, classroom, {key: one.name for key, one in listed.items()})
    check_room(db, classroom, len(listed) - len(taken))
    places = []
    for name, surname, identifiers in (one for key, one in listed.items() if key not in taken):
        places.append(place := enrol(db, classroom, name, Person(role="trainee", name=name)))
        place.slip, place.surname = new_code(SLIP_CODE), surname_in(name, surname)
        place.email, place.id_number = identifiers
    db.flush()
    return places


def contradicts(trainee: Enrolment, listed: Identifiers) -> bool:
    """Whether a row with a trainee's name has another email or ID number than theirs, and so may be someone else."""
    pairs = zip(identifiers_of(trainee), listed, strict=True)
    return any(own and new and own.casefold() != new.casefold() for own, new in pairs)


def can_complete(trainee: Enrolment, listed: Identifiers) -> bool:
    """Whether a row with a trainee's name gives an email or ID number that they lack."""
    pairs = zip(identifiers_of(trainee), listed, strict=True)
    return any(new and not own for own, new in pairs) and not contradicts(trainee, listed)


def complete(trainee: Enrolment, listed: Listed) -> None:
    trainee.surname = trainee.surname or surname_in(trainee.name, listed.surname)
    trainee.email = trainee.email or listed.identifiers.email
    trainee.id_number = trainee.id_number or listed.identifiers.id_number
