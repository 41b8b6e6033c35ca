"""Dealing and assigning what a class's days hold, and dealing it again when its lessons or its room change.

An activity keeps a digest of what it was dealt for, so one call of `catch_up` brings a class up to date after any
change, or a crash half-way. Homework and exams are ordinary assignments, so they count once their day is removed.
"""

from dataclasses import dataclass
from random import Random

from sqlalchemy.orm import Session

from ...cardroom.room import Room
from ...engine import GAMES
from ...formats.documents import digest_of
from ...formats.room_files import room_data
from ...i18n import N_, Translator
from ...lessons.taught import taught_in
from ..assignments import terms
from ..assignments.terms import Terms
from ..sets import drill_sets, entries, freezing
from ..sets.dealing import MIX, deal_on_lessons, whole_hands
from ..storage.tables import Activity, ActivityKind, Assignment, Classroom, Course, DrillSet, Entry, Person, Source
from ..storage.texts import LONGEST_TITLE
from ..storage.transactions import unlocked
from . import activities
from .timetable import activities_in, course_of, date_of, due_on, lessons_through, opening_of

_TITLES: dict[ActivityKind, str] = {
    "live": N_("%(day)s: live round"),
    "practice": N_("%(day)s: homework"),
    "exam": N_("%(day)s: exam"),
}


@dataclass(frozen=True)
class _Order:
    """All that a planned set's questions follow from."""

    source: Source
    count: int
    room: Room
    so_far: tuple[str, ...]
    focus: tuple[str, ...]

    @classmethod
    def of(cls, activity: Activity, classroom: Classroom) -> "_Order":
        so_far = lessons_through(activity.day.course, activity.day.number)
        focus = tuple(activity.day.lessons) if activity.source == "day" else so_far
        return cls(activity.source, activity.count, classroom.room, so_far, focus)

    @property
    def digest(self) -> str:
        """What is stored as `dealt_for`. If its data changes shape, a migration must stamp every activity anew."""
        return digest_of([1, self.source, self.count, room_data(self.room), self.so_far, self.focus]).hex()[:16]

    def deal(self, rng: Random) -> list[Entry]:
        if self.source != "hands":
            return deal_on_lessons(self.room, self.so_far, self.focus, self.count, rng)
        taught = taught_in(self.so_far, self.room)
        others = () if self.room.keeps_to_its_games else taught.games_in(GAMES)
        games = taught.games_in(self.room.games) or others or self.room.games
        hands = whole_hands(self.room.with_games(*games), MIX, self.count, rng)
        return [Entry(item=hand) for hand in hands]


def is_behind(course: Course | None) -> bool:
    """Whether a class's course has anything still to deal or to assign."""
    return bool(course and course.classroom and _behind(course, course.classroom))


def catch_up(db: Session, classroom: Classroom, instructor: Person, rng: Random, _: Translator) -> None:
    """Deal and assign all that a class's course lacks. A set that has been attempted, edited or printed is left.

    The lock is let go to deal, so this must be a transaction's first write.
    """
    orders = {one.id: _Order.of(one, classroom) for one in _waiting(db, classroom) if _needs_questions(db, one)}
    with unlocked(db):
        dealt = {(activity_id, order): order.deal(rng) for activity_id, order in orders.items()}
    for activity in _waiting(db, classroom):
        title = _(_TITLES[activity.kind], day=activity.day.title)[:LONGEST_TITLE]
        if activity.source != "set":
            order = _Order.of(activity, classroom)
            if _needs_questions(db, activity):
                # Someone may have changed the day meanwhile. It is then dealt on their next page.
                if (contents := dealt.get((activity.id, order))) is None:
                    continue
                _fill(db, activity, instructor, title, order, contents)
            activity.dealt_for = order.digest
        if _lacks_assignment(activity) and activity.drill_set and entries.size(db, activity.drill_set):
            activity.assignment = _assign(db, classroom, activity, activity.drill_set, title)
    activities.discard_unused_sets(db)


def _assign(db: Session, classroom: Classroom, activity: Activity, drill_set: DrillSet, title: str) -> Assignment:
    planned = activities.terms_of(activity)
    agreed = Terms(title, activity.kind == "exam", opens_at=opening_of(activity, classroom), **planned)
    assignment = terms.assign(db, classroom, drill_set, agreed)
    assignment.set_on, assignment.late_from = date_of(activity.day), due_on(activity.day)
    assignment.admission = None if agreed.opens_at else "waiting"
    return assignment


def _waiting(db: Session, classroom: Classroom) -> list[Activity]:
    return _behind(course_of(db, classroom, whole=True), classroom)


def _behind(course: Course | None, classroom: Classroom) -> list[Activity]:
    def is_stale(activity: Activity) -> bool:
        return activity.source != "set" and activity.dealt_for != _Order.of(activity, classroom).digest

    return [one for one in activities_in(course) if _lacks_assignment(one) or is_stale(one)]


def _lacks_assignment(activity: Activity) -> bool:
    return activity.kind != "live" and activity.assignment_id is None


def _needs_questions(db: Session, activity: Activity) -> bool:
    if activity.source == "set" or activity.drill_set is None:
        return activity.source != "set"
    return activities.is_as_dealt(db, activity) and not freezing.is_frozen(db, activity.drill_set)


def _fill(db: Session, activity: Activity, owner: Person, title: str, order: _Order, contents: list[Entry]) -> None:
    if drill_set := activity.drill_set:
        entries.drop(db, entries.in_order(db, drill_set))
        drill_set.room = order.room
        drill_set.lessons = order.so_far
        entries.append(db, drill_set, contents)
    else:
        activity.drill_set = drill_set = drill_sets.create(db, owner, title, order.room, contents, order.so_far)
        drill_set.of_course = True
    activity.dealt_items = [entry.item_id for entry in contents]
