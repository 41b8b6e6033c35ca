"""A day's live round, homework and exam: describing one, and taking one away."""

from typing import Any

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from ...i18n import N_
from ..assignments import terms
from ..assignments.attempts import attempts_at
from ..assignments.standings import class_standings
from ..classes import enrolments
from ..sets import drill_sets, entries
from ..storage.tables import NO_LIMIT, Activity, ActivityKind, Assignment, Deal, DrillSet, Entry, Source

KIND_NAMES: dict[ActivityKind, str] = {"live": N_("Live round"), "practice": N_("Homework"), "exam": N_("Exam")}
SOURCE_NAMES: dict[Source, str] = {
    "day": N_("On this day’s lessons"),
    "so-far": N_("On everything so far"),
    "hands": N_("Whole hands"),
}
USUAL_COUNTS: dict[ActivityKind, int] = {"live": 6, "practice": 15, "exam": 20}
MOST_QUESTIONS = 100
# What an activity and its assignment both have.
TERMS = ("minutes", "pass_mark", "attempts", "own_deals", "keep_best")


def new_activity(kind: ActivityKind, source: Source, count: int | None = None, **others: object) -> Activity:
    """An activity on the usual terms: one try at an exam, each with their own deal, and any number at homework."""
    exam = kind == "exam"
    usual = {"minutes": None, "pass_mark": 80, "attempts": 1 if exam else NO_LIMIT, "own_deals": exam}
    return Activity(kind=kind, source=source, count=count or USUAL_COUNTS[kind], **usual | {"keep_best": True} | others)


def terms_of(holder: Activity | Assignment) -> dict[str, Any]:
    """The terms as they stand, which for an activity that has been assigned are its assignment's."""
    if isinstance(holder, Activity) and holder.assignment:
        holder = holder.assignment
    return {name: getattr(holder, name) for name in TERMS}


def is_attempted(db: Session, activity: Activity) -> bool:
    return bool(activity.assignment and attempts_at(db, activity.assignment))


def is_graded(db: Session, activity: Activity) -> bool:
    """Whether an activity has a result: an attempt, or a zero in the grade of someone who is late with it."""
    if activity.assignment is None:
        return False
    trainees = enrolments.trainees(db, activity.assignment.classroom)
    overdue = (one.status == "overdue" for one in class_standings(db, activity.assignment, trainees))
    return is_attempted(db, activity) or any(overdue)


def is_as_dealt(db: Session, activity: Activity) -> bool:
    """Whether an activity's set is the one that was dealt for it, with no question changed, picked or printed since."""
    if activity.drill_set is None or activity.source == "set":
        return False
    printed = exists().where(Deal.letter.is_not(None), Deal.entry_id == Entry.id, Entry.set_id == activity.set_id)
    listed = entries.in_order(db, activity.drill_set)
    if any(entry.picked for entry in listed) or db.scalar(select(printed)):
        return False
    return [entry.item_id for entry in listed] == activity.dealt_items


def drop(db: Session, activity: Activity) -> None:
    """Take an activity out of its day. An assignment that has a result stays with the class, so no grade moves."""
    unused = None if is_graded(db, activity) else activity.assignment
    keep_own_work(db, activity)
    activity.day.activities.remove(activity)
    db.flush()
    if unused:
        terms.withdraw(db, unused)
    discard_unused_sets(db)


def withdraw(db: Session, assignment: Assignment) -> None:
    """Withdraw an assignment from its class, and from its day if it has one."""
    if activity := db.scalar(select(Activity).where(Activity.assignment_id == assignment.id)):
        keep_own_work(db, activity)
    terms.withdraw(db, assignment)
    discard_unused_sets(db)


def keep_own_work(db: Session, activity: Activity) -> None:
    """Before an activity loses its set: one that was edited, printed or shared joins its owner's sets."""
    drill_set = activity.drill_set
    if drill_set and drill_set.of_course and (drill_set.link or not is_as_dealt(db, activity)):
        drill_set.of_course = False


def discard_unused_sets(db: Session) -> None:
    """Delete the sets that were dealt for a class's day, and that no day or assignment has any longer."""
    db.flush()
    unused = [~exists().where(table.set_id == DrillSet.id) for table in (Activity, Assignment)]
    for drill_set in db.scalars(select(DrillSet).where(DrillSet.of_course, *unused)).all():
        drill_sets.delete(db, drill_set)
