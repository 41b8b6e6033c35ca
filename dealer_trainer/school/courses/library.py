"""An instructor's own courses: listing them, and making one as a copy of another or of a class's."""

from itertools import chain, count

from sqlalchemy import select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_, Translator
from ..sets import drill_sets, entries
from ..storage.tables import Activity, ActivityKind, Classroom, Course, CourseDay, DrillSet, Person
from ..storage.texts import checked_title
from . import activities
from .activities import new_activity, terms_of
from .days import check_day_count
from .timetable import course_of, outside_course


def owned_by(db: Session, owner: Person) -> list[Course]:
    return list(db.scalars(select(Course).where(Course.owner_id == owner.id).order_by(Course.id.desc())))


def keep(db: Session, owner: Person, course: Course, title: str, label: str = "") -> Course:
    """Store a course as an instructor's own. Its label is numbered if they have another with both."""
    title = checked_title(title)
    taken = {one.label for one in owned_by(db, owner) if one.title == title and one is not course}
    numbered = (f"{label} {number}".strip() for number in count(2))
    course.owner_id, course.title = owner.id, title
    course.label = next(one for one in chain([label], numbered) if one not in taken)
    db.add(course)
    db.flush()
    return course


def copy_of(db: Session, course: Course, owner: Person) -> Course:
    """A course's days, with no dates. Questions are dealt afresh for each class, unless an instructor chose them."""
    copy = Course(title=course.title, checklist=course.checklist, weights=course.weights)
    for day in course.days:
        plan = {name: getattr(day, name) for name in ("number", "title", "note", "lessons", "table_test")}
        copy.days.append(CourseDay(**plan, activities=[_copied(db, activity, owner) for activity in day.activities]))
    return copy


def save_from_class(db: Session, classroom: Classroom, owner: Person, _: Translator) -> Course:
    """Keep a class's plan, checklist and weights as a course. Each assignment outside its days gets a day."""
    plan = course_of(db, classroom)
    saved = copy_of(db, plan, owner) if plan else Course(title=_("Stud dealing"))
    dates = [day.held_on for day in plan.days] if plan else []
    for assignment in outside_course(db, classroom, plan):
        # What is left of a day that was removed is not brought back.
        if not (plan and (assignment.late_from or assignment.drill_set.of_course)):
            when = assignment.opens_at or assignment.due_at
            held_on = when and when.astimezone(classroom.zone).date()
            kind: ActivityKind = "exam" if assignment.exam else "practice"
            activity = _on_set(db, kind, assignment.drill_set, owner, terms_of(assignment))
            same_day = [day for day, date in zip(saved.days, dates, strict=True) if held_on and date == held_on]
            if not (day := next((one for one in same_day if not one.activity(activity.kind)), None)):
                day = CourseDay(number=len(dates) + 1, title=assignment.title, note="", lessons=[], table_test=False)
                saved.days.append(day)
                dates.append(held_on)
            day.activities.append(activity)
    if not saved.days:
        raise Refusal(N_("This class has no days or assignments to save yet."))
    check_day_count(len(saved.days))
    saved.checklist, saved.weights = classroom.checklist, classroom.weights
    return keep(db, owner, saved, saved.title, classroom.name)


def delete(db: Session, course: Course) -> None:
    """Delete an instructor's course, or take a class's away. Work that has a result stays with the class."""
    for day in course.days:
        for activity in [*day.activities]:
            activities.drop(db, activity)
    db.delete(course)


def _copied(db: Session, activity: Activity, owner: Person) -> Activity:
    if activity.drill_set is None or activities.is_as_dealt(db, activity):
        return new_activity(activity.kind, activity.source, activity.count, **terms_of(activity))
    return _on_set(db, activity.kind, activity.drill_set, owner, terms_of(activity))


def _on_set(db: Session, kind: ActivityKind, drill_set: DrillSet, owner: Person, terms: dict[str, object]) -> Activity:
    """An activity on a set. One that is a colleague's, or that would go with its class, is copied."""
    if drill_set.of_course or drill_set.owner_id != owner.id:
        drill_set = drill_sets.copy(db, drill_set, owner, drill_set.title)
    return new_activity(kind, "set", entries.size(db, drill_set), drill_set=drill_set, **terms)
