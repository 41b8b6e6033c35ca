"""The forms for joining, signing in and looking after an account."""

from ...formats.names import LONGEST_NAME
from ...i18n import N_
from ...school.accounts.passwords import SHORTEST_PASSWORD
from ...school.accounts.people import time_zones
from ...school.storage.tables import Person
from ..forms import Form
from ..forms.fields import Choice, Option, Password, Text, plain
from ..room.visitors_room import RulebookChoice, usual_room

_CODE = {"maxlength": 40, "autocapitalize": "characters"}
_NEW = {"minlength": SHORTEST_PASSWORD, "autocomplete": "new-password"}


class NewPassword(Password):
    def __init__(self, label: str = N_("Choose a password"), **others: object) -> None:
        super().__init__(label, N_("At least %(count)s characters."), render_kw=_NEW, **others)
        self.values = {"count": SHORTEST_PASSWORD}


def _name(note: str = "") -> Text:
    return Text(N_("Your name"), note, required=True, render_kw={"maxlength": LONGEST_NAME, "autocomplete": "username"})


class CodeForm(Form):
    code = Text(N_("Class code, or the code on your slip"), required=True, render_kw=_CODE | {"autocomplete": "off"})


class NewAccountForm(Form):
    name = _name(N_("You will sign in with it."))
    password = NewPassword()


class JoinForm(Form):
    """Joining by a class's code or a slip. Its page shows only the fields that this visitor needs."""

    name = _name(N_("As your instructor knows you. You will sign in with it."))
    password = NewPassword()


class TraineeSignInForm(Form):
    code = Text(N_("Class code"), N_("Leave it empty for an account of your own."), render_kw=_CODE)
    name = _name()
    password = Password(N_("Password"), N_("Forgotten it? Ask your instructor, or whoever runs this server."))


class InstructorSignInForm(Form):
    name = _name()
    password = Password(N_("Password"), N_("Forgotten it? On the server, run: dealer-trainer reset-password NAME"))


class EraseAccountForm(Form):
    current = Password(N_("Current password"))


class ChangePasswordForm(Form):
    current = Password(N_("Current password"))
    password = NewPassword(N_("New password"))


class PreferencesForm(Form):
    edits = True
    rules = RulebookChoice()
    zone = Choice[str | None](
        N_("Time zone"),
        lambda: {"": Option(None, "—"), **plain(time_zones())},
        N_("Your days of practice are counted in it."),
    )

    def __init__(self, person: Person) -> None:
        super().__init__(rules=usual_room().rules, zone=person.time_zone)
