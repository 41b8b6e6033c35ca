"""Making what is on the desk a question in one of an instructor's sets."""

from typing import TypeVar

from flask import Response, flash

from ...formats import quiz
from ...school.sets import entries
from ...school.storage.tables import Entry, Item
from ..forms import Form, redirect_to
from ..forms.fields import Lines
from ..request import N_, _, db, visitor
from ..room.visitors_room import usual_room
from ..table.set_choice import SetChoice


class AddToSetForm(Form):
    set = SetChoice(N_("Make it a question in"))

    def __init__(self) -> None:
        super().__init__()
        self.set.offer()


class AddSpotForm(AddToSetForm):
    prompt = Lines(N_("Your own wording, if you like"), render_kw={"rows": 2, "maxlength": quiz.LONGEST_PROMPT})
    explanation = Lines(
        N_("Your note, shown after the ruling"), render_kw={"rows": 2, "maxlength": quiz.LONGEST_EXPLANATION}
    )


FormT = TypeVar("FormT", bound=AddToSetForm)


def for_instructors(form: type[FormT]) -> FormT | None:
    person = visitor()
    return form() if person and person.role == "instructor" else None


def add_to_set(form: AddToSetForm, items: list[Item]) -> Response:
    """Add items, hand-picked, to the set that was chosen."""
    drill_set = form.set.chosen(_("From the ruling desk"), usual_room().under(items[0].rules))
    assert drill_set
    entries.append(db(), drill_set, [Entry(item=item, picked=True) for item in items])
    flash(_.ngettext("%(num)s question added.", "%(num)s questions added.", len(items)))
    return redirect_to("sets.index", set_id=drill_set.id)
