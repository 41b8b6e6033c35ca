"""A trainee's email and ID number. An LMS gives a grade to whoever has one, so no two in a class may share it."""

import re
from collections.abc import Iterable

from ...errors import Refusal
from ...formats.roster import Identifiers
from ...i18n import N_
from ..storage.tables import Enrolment
from ..storage.texts import optional_text

# Moodle's limits.
LONGEST_EMAIL = 100
LONGEST_ID_NUMBER = 255

_EMAIL = re.compile(r"[^\s@<>,;]+@[^\s@<>,;]+")
_ROUNDED = re.compile(r"\d([.,]\d+)?e\+\d+", re.I)


def _checked_email(text: str) -> str:
    email = optional_text(text, LONGEST_EMAIL, N_("Email"), "email")
    if email and not _EMAIL.fullmatch(email):
        raise Refusal(N_("“%(value)s” is not an email address."), value=email).about("email")
    return email


def _checked_id_number(text: str) -> str:
    id_number = optional_text(text, LONGEST_ID_NUMBER, N_("ID number"), "id_number")
    if _ROUNDED.fullmatch(id_number):
        message = N_("A spreadsheet has rounded the ID number to %(value)s. Format its column as text.")
        raise Refusal(message, value=id_number).about("id_number")
    return id_number


_CHECKS = {"email": _checked_email, "id_number": _checked_id_number}


class Holders:
    """Who has each email and ID number, ignoring case."""

    def __init__(self, trainees: Iterable[Enrolment]) -> None:
        self._found = {
            (field, value.casefold()): trainee
            for trainee in trainees
            for field, value in identifiers_of(trainee)._asdict().items()
            if value
        }

    def of(self, field: str, value: str) -> Enrolment | None:
        return self._found.get((field, value.casefold()))

    def of_either(self, listed: Identifiers) -> Enrolment | None:
        return self.of("email", listed.email) or self.of("id_number", listed.id_number)

    def checked(self, field: str, text: str, trainee: Enrolment | None) -> str:
        """Return an email or ID number for a trainee, or for someone new. One that anyone else has is refused."""
        value = _CHECKS[field](text)
        if (holder := self.of(field, value)) and holder is not trainee:
            raise Refusal(N_("%(name)s already has “%(value)s”."), name=holder.name, value=value).about(field)
        return value


def identifiers_of(trainee: Enrolment) -> Identifiers:
    return Identifiers(trainee.email, trainee.id_number)
