"""Drill sets as wholes: making, copying, sharing and deleting one."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from ...cardroom.room import Room
from ...errors import Refusal
from ...i18n import N_
from ..classes import classrooms
from ..storage.tables import Activity, Assignment, Course, CourseDay, Deal, DrillSet, Entry, Person, new_token
from ..storage.texts import LONGEST_TITLE, checked_title
from . import deals, entries, freezing


@dataclass(frozen=True)
class ListedSet:
    drill_set: DrillSet
    size: int
    frozen: bool


def create(
    db: Session, owner: Person, title: str, room: Room, contents: Sequence[Entry] = (), lessons: tuple[str, ...] = ()
) -> DrillSet:
    drill_set = DrillSet(owner_id=owner.id, title=checked_title(title), room=room, lessons=lessons)
    db.add(drill_set)
    db.flush()
    entries.append(db, drill_set, contents)
    return drill_set


def update(db: Session, drill_set: DrillSet, title: str, room: Room) -> None:
    """Change a set's title and room. The room is frozen with the questions."""
    if room != drill_set.room:
        freezing.check_editable(db, drill_set)
    drill_set.title = checked_title(title)
    drill_set.room = room


def copy(db: Session, drill_set: DrillSet, owner: Person, title: str) -> DrillSet:
    """Make a new set with the same questions and paper versions."""
    contents = []
    for entry in deals.with_paper_deals(db, drill_set):
        printed = [Deal(letter=deal.letter, item_id=deal.item_id) for deal in entry.paper_deals]
        contents.append(Entry(item_id=entry.item_id, picked=entry.picked, paper_deals=printed))
    return create(db, owner, title[:LONGEST_TITLE], drill_set.room, contents, drill_set.lessons)


def set_public(drill_set: DrillSet, public: bool) -> None:
    drill_set.link = (drill_set.link or new_token()) if public else None


def delete(db: Session, drill_set: DrillSet) -> None:
    if db.scalar(select(exists().where(Assignment.set_id == drill_set.id))):
        raise Refusal(N_("This set has been assigned, so it stays with its results."))
    if course := db.scalar(select(Course.title).join(CourseDay).join(Activity).where(Activity.set_id == drill_set.id)):
        raise Refusal(N_("This set is part of the course “%(title)s”. Take it out of that first."), title=course)
    entries.drop(db, entries.in_order(db, drill_set))
    db.delete(drill_set)


def owned_by(db: Session, owner: Person) -> list[ListedSet]:
    """An instructor's sets, newest first, apart from those that were dealt for a class's days."""
    size = select(func.count()).where(Entry.set_id == DrillSet.id).scalar_subquery()
    query = select(DrillSet, size, freezing.IS_FROZEN).where(DrillSet.owner_id == owner.id, ~DrillSet.of_course)
    return [ListedSet(*row) for row in db.execute(query.order_by(DrillSet.id.desc()))]


def may_read(db: Session, instructor: Person, drill_set: DrillSet) -> bool:
    """Whether an instructor owns a set, or teaches a class that has it as an assignment or in its course."""
    taught = classrooms.ids_taught_by(instructor)
    shared = exists().where(Assignment.set_id == drill_set.id, Assignment.classroom_id.in_(taught))
    in_courses = select(Activity).join(CourseDay).join(Course).where(Course.classroom_id.in_(taught))
    planned = in_courses.where(Activity.set_id == drill_set.id).exists()
    # One that was dealt for a class's day is the class's, whoever had it dealt.
    owns = drill_set.owner_id == instructor.id and not drill_set.of_course
    return owns or bool(db.scalar(select(shared | planned)))


def may_edit(reader: Person, drill_set: DrillSet) -> bool:
    """Whether someone who may read a set may change it too."""
    return drill_set.of_course or drill_set.owner_id == reader.id


def find_public(db: Session, link: str) -> DrillSet | None:
    return db.scalar(select(DrillSet).where(DrillSet.link == link))
