"""The room that this visitor practises in."""

from dataclasses import replace

from ...cardroom.room import Room
from ...drills.selection import Selection
from ...school.classes import classrooms
from ...school.progress.lesson_places import path_of
from ...school.storage.tables import Person
from ..request import context, db, visitor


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
    games = path_of(db(), person, room.rules).games_reached(room.games) if person and person.classroom else room.games
    return Selection(room.with_games(*games))


def choose_room(person: Person, room: Room) -> None:
    """Remember a person's room. A part that is as they were given it goes on following that."""
    given = _given_room(person)
    person.rules = None if room.rules == given.rules else room.rules
    person.games = None if room.games == given.games else list(room.games)
    person.money = None if room.money == given.money else room.money


def _given_room(person: Person) -> Room:
    """The server's room; for an instructor, that of their newest class."""
    taught = classrooms.taught_by(db(), person) if person.role == "instructor" else ()
    return taught[0].room if taught else context.settings().room
