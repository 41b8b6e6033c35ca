"""The forms for joining, signing in and looking after an account."""

from ...formats.names import LONGEST_NAME
from ...i18n import N_
from ...school.accounts.passwords import SHORTEST_PASSWORD
from ...school.accounts.people import time_zones
from ..forms import Form
from ..forms.fields import Choice, Option, Password, Text, plain
from ..room.rulebooks import RulebookChoice

_NAME = {"maxlength": LONGEST_NAME, "autocomplete": "username"}
_CODE = {"maxlength": 40, "autocapitalize": "characters"}
_NEW = {"minlength": SHORTEST_PASSWORD, "autocomplete": "new-password"}
_CURRENT = {"autocomplete": "current-password"}


class NewPassword(Password):
    def __init__(self, label: str = N_("Choose a password"), **others: object) -> None:
        super().__init__(label, N_("At least %(count)s characters."), required=True, render_kw=_NEW, **others)
        self.values = {"count": SHORTEST_PASSWORD}


class CodeForm(Form):
    code = Text(N_("Class code, or the code on your slip"), required=True, render_kw=_CODE | {"autocomplete": "off"})


class NewAccountForm(Form):
    name = Text(N_("Your name"), N_("You will sign in with it."), required=True, render_kw=_NAME)
    password = NewPassword()


class JoinForm(Form):
    """Joining by a class's code or a slip. Its page shows only the fields that this visitor needs."""

    name = Text(
        N_("Your name"), N_("As your instructor knows you. You will sign in with it."), required=True, render_kw=_NAME
    )
    password = NewPassword()


class TraineeSignInForm(Form):
    code = Text(N_("Class code"), N_("Leave it empty for an account of your own."), render_kw=_CODE)
    name = Text(N_("Your name"), required=True, render_kw=_NAME)
    password = Password(
        N_("Password"),
        N_("Forgotten it? Ask your instructor, or whoever runs this server."),
        required=True,
        render_kw=_CURRENT,
    )


class InstructorSignInForm(Form):
    name = Text(N_("Your name"), required=True, render_kw=_NAME)
    password = Password(
        N_("Password"),
        N_("Forgotten it? On the server, run: dealer-trainer reset-password NAME"),
        required=True,
        render_kw=_CURRENT,
    )


class EraseAccountForm(Form):
    current = Password(N_("Current password"), required=True, render_kw=_CURRENT)


class ChangePasswordForm(Form):
    current = Password(N_("Current password"), required=True, render_kw=_CURRENT)
    password = NewPassword(N_("New password"))


class PreferencesForm(Form):
    edits = True
    rules = RulebookChoice()
    zone = Choice[str | None](
        N_("Time zone"),
        lambda: {"": Option(None, "—"), **plain(time_zones())},
        N_("Your days of practice are counted in it."),
    )
