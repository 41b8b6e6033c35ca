"""Choosing one of an instructor's sets, or a new one, to add questions to."""

from flask import request

from ...cardroom.room import Room
from ...school.sets import drill_sets
from ...school.storage.tables import DrillSet
from ..forms.fields import Choice, Option
from ..request import _, access, db

NEW = "new"


class SetChoice(Choice[int | str]):
    """A choice of set: its id, `NEW`, or empty for none. It opens on the set that the address names."""

    def offer(self, *, or_none: bool = False) -> None:
        """Offer the sets that can still be changed."""
        sets = [one.drill_set for one in drill_sets.owned_by(db(), access.instructor()) if not one.frozen]
        asked_for = _named_in_the_address()
        self.options = {
            **({"": Option("", _("No set for now"))} if or_none else {}),
            **{str(one.id): Option(one.id, one.title) for one in filter(None, [asked_for, *sets])},
            NEW: Option(NEW, _("A new set")),
        }
        self.data = asked_for.id if asked_for else next(iter(self.options.values())).value

    def chosen(self, title: str, room: Room) -> DrillSet | None:
        """The set that was chosen. A new one is made with this title and room."""
        if self.data == NEW:
            return drill_sets.create(db(), access.instructor(), title, room)
        return access.own_set(int(self.data)) if self.data else None


def _named_in_the_address() -> DrillSet | None:
    """The set that the address names, if they may edit it. It may be that of a class's day, which is in no list."""
    instructor = access.instructor()
    set_id = request.args.get("set", "")
    found = db().get(DrillSet, int(set_id)) if set_id.isascii() and set_id.isdigit() and len(set_id) < 10 else None
    is_theirs = found and drill_sets.may_read(db(), instructor, found) and drill_sets.may_edit(instructor, found)
    return found if is_theirs else None
