"""The room that this visitor practises in, and the rulebooks that are on offer for it."""

from collections import Counter
from dataclasses import replace
from typing import Any

from flask import g, request
from wtforms.validators import Optional

from ...cardroom.room import Room
from ...drills.selection import Selection
from ...drills.words.books import BOOK_NOTES, book_name
from ...engine import RULEBOOKS, Rulebook
from ...school.classes import classrooms, house_rules
from ...school.progress.lesson_places import path_of
from ...school.storage.tables import Person
from ..forms import Form
from ..forms.fields import Choice, Option, Options
from ..request import N_, _, context, db, translator, visitor


def usual_room() -> Room:
    """Their class's room; or else their own, which follows the one they are given where they have not chosen."""
    person = visitor()
    if person is None:
        return context.settings().room
    if person.classroom:
        return person.classroom.room
    given = _given_room(person)
    return replace(person.money or given, rules=person.rules or given.rules, games=tuple(person.games or given.games))


def usual_selection() -> Selection:
    """What to deal to this visitor: their room's games, or on a course those that it has reached."""
    room, person = usual_room(), visitor()
    games = path_of(db(), person, room).games_reached(room.games) if person and person.classroom else room.games
    return Selection(room.with_games(*games))


def choose_room(person: Person, room: Room) -> None:
    """Remember a person's room. A part that is as they were given it goes on following that."""
    given = _given_room(person)
    person.rules = None if room.rules == given.rules else room.rules
    person.games = None if room.games == given.games else list(room.games)
    person.money = None if room.money == given.money else room.money


def rulebooks() -> dict[str, Rulebook]:
    """The books on offer, by their value in a form. The class's or the server's comes first."""
    if "rulebooks" not in g:
        person = visitor()
        default = person.classroom.rules if person and person.classroom else context.settings().rules
        g.rulebooks = {default.id if default == RULEBOOKS[default.id] else "house": default, **RULEBOOKS}
        if person and person.role == "instructor":
            g.rulebooks |= {f"house-{key}": book for key, book in house_rules.owned_by(db(), person).items()}
        # One that came in a file.
        own = usual_room().rules
        if all(book != own and not (own.name and book.name == own.name) for book in g.rulebooks.values()):
            g.rulebooks["own"] = own
    offered: dict[str, Rulebook] = g.rulebooks
    return offered


def rulebook_key(rules: Rulebook) -> str:
    """A book's value in a form or an address; its base's, if it is not on offer."""
    if rules == RULEBOOKS[rules.id]:
        return rules.id
    return next((key for key, book in rulebooks().items() if book == rules), rules.id)


def rulebook_label(rules: Rulebook) -> str:
    """A book's name, which says so if it is a copy from before its house rulebook was edited."""
    offered = rulebooks().values()
    if rules.name and rules not in offered and any(book.name == rules.name for book in offered):
        return _("%(book)s (earlier version)", book=rules.name)
    return book_name(rules, translator())


def rulebook_options(current: Rulebook | None = None) -> Options[Rulebook]:
    """The books on offer, and the `current` one of whatever is being edited, which it may keep."""
    books = rulebooks() if current is None or current in rulebooks().values() else {"current": current, **rulebooks()}
    options = {}
    seen = Counter[str]()
    for key, book in books.items():
        seen[label := rulebook_label(book)] += 1
        note = _(BOOK_NOTES[key]) if key in BOOK_NOTES else ""
        options[key] = Option(book, f"{label} ({seen[label]})" if seen[label] > 1 else label, note)
    return options


class RulebookChoice(Choice[Rulebook]):
    """A choice of rulebook. A page that leaves it out keeps the book that its form was given."""

    def __init__(self, **others: Any) -> None:
        super().__init__(N_("Rulebook"), validators=[Optional()], **others)

    def process_data(self, value: Rulebook) -> None:
        self.data = value
        self.options = rulebook_options(value)


class RulebookForm(Form):
    """The rulebook that a page is shown under."""

    rules = RulebookChoice()

    @classmethod
    def asked_for(cls) -> "RulebookForm":
        """The book named in the request, or else the usual one."""
        form = cls(rules=usual_room().rules)
        return form.read() if request.values.get("rules") else form


def room_asked_for() -> Room:
    """The visitor's room, under the book that the request names, if it names one."""
    return usual_room().under(RulebookForm.asked_for().rules.data)


def choose_rulebook(person: Person, rules: Rulebook) -> None:
    """Change the book of the visitor's own room, and nothing else of it."""
    if not person.classroom:
        choose_room(person, replace(usual_room(), rules=rules))


def _given_room(person: Person) -> Room:
    """The server's room; for an instructor, that of their newest class."""
    taught = classrooms.taught_by(db(), person) if person.role == "instructor" else ()
    return taught[0].room if taught else context.settings().room
