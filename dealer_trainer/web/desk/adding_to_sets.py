"""Making what is on the desk a question in one of an instructor's sets."""

from flask import Response, flash

from ...cardroom.room import Room
from ...school.sets import drill_sets, entries
from ...school.storage.tables import Entry, Item
from ..forms import Form, redirect_to
from ..forms.fields import Choice, Option
from ..request import N_, _, access, db, visitor


class AddToSetForm(Form):
    set = Choice[int | None](N_("Make it a question in"))


def add_to_set_form() -> AddToSetForm | None:
    """The form that offers an instructor their unfrozen sets. None for anyone else."""
    person = visitor()
    if person is None or person.role != "instructor":
        return None
    sets = [one.drill_set for one in drill_sets.owned_by(db(), person) if not one.frozen]
    form = AddToSetForm(set=sets[0].id if sets else None)
    form.set.options = {str(one.id): Option(one.id, one.title) for one in sets} | {"new": Option(None, _("A new set"))}
    return form


def add_to_set(items: list[Item]) -> Response:
    """Add items, hand-picked, to the set that was chosen."""
    owner = access.instructor()
    form = add_to_set_form()
    if form and (set_id := form.read().set.data):
        drill_set = access.own_set(set_id)
    else:
        drill_set = drill_sets.create(db(), owner, _("From the ruling desk"), Room(items[0].rules))
    entries.append(db(), drill_set, [Entry(item=item, picked=True) for item in items])
    flash(_.ngettext("%(num)s question added.", "%(num)s questions added.", len(items)))
    return redirect_to("sets.index", set_id=drill_set.id)
