"""An instructor's forms on an attempt."""

from ...i18n import N_
from ...school.assignments.terms import MOST_MINUTES
from ...school.storage.texts import LONGEST_NOTE
from ..forms import Form
from ..forms.fields import Choice, Number, Option, Text
from ..request import _


class OverrideForm(Form):
    note = Text(
        N_("Note"), N_("The trainee sees it with their results."), required=True, render_kw={"maxlength": LONGEST_NOTE}
    )
    mark = Choice(
        N_("Mark"),
        lambda: {"right": Option(True, _("Mark right")), "wrong": Option(False, _("Mark wrong"))},
        required=True,
    )
    # Which answer the instructor was looking at.
    seen = Text()


class ReopenForm(Form):
    minutes = Number(N_("Minutes"), 1, MOST_MINUTES, default=10)
