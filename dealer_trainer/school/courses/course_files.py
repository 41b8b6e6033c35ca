"""A course as a versioned JSON file, with the sets that it uses, to move it between installations."""

import json
from dataclasses import dataclass

from sqlalchemy.orm import Session

from ...engine.errors import CodedError
from ...errors import Refusal
from ...formats.documents import bad_field, number_field, typed_field
from ...formats.text import Raw, decode, unfenced
from ...i18n import N_
from ...lessons.path import LESSONS
from ..assignments.terms import MOST_ATTEMPTS, MOST_MINUTES
from ..classes.classrooms import checked_weights
from ..sets import deals, drill_sets, set_files
from ..sets.entries import MOST_HANDS
from ..sets.set_files import MOST_SET_FILE_BYTES, SetContents
from ..storage.tables import Activity, ActivityKind, ChecklistLine, Course, CourseDay, Person, Weights
from ..storage.texts import checked_day_note, checked_title
from ..table_tests.checklists import checked_checklist
from . import library
from .activities import KIND_NAMES, MOST_QUESTIONS, SOURCE_NAMES, new_activity, terms_of
from .days import MOST_DAYS, TOO_MANY_DAYS

FORMAT = "dealer-trainer-course"
VERSION = 1


@dataclass(frozen=True)
class CourseFile:
    course: Course
    sets: list[SetContents]
    # Each activity that is on a set, with that set's index.
    on_sets: list[tuple[Activity, int]]


def write_course(db: Session, course: Course) -> bytes:
    chosen = (one.drill_set for day in course.days for one in day.activities if one.drill_set)
    sets = list(dict.fromkeys(chosen))

    def written(activity: Activity) -> Raw:
        if activity.drill_set:
            questions: Raw = {"from": "set", "set": sets.index(activity.drill_set) + 1}
        else:
            questions = {"from": activity.source, "count": activity.count}
        return questions | ({} if activity.kind == "live" else terms_of(activity))

    document = {
        "format": FORMAT,
        "version": VERSION,
        "title": course.title,
        "days": [
            {"title": day.title, "note": day.note, "lessons": day.lessons, "table_test": day.table_test}
            | {kind: written(activity) for kind in KIND_NAMES if (activity := day.activity(kind))}
            for day in course.days
        ],
        "checklist": course.checklist and [line._asdict() for line in course.checklist],
        "weights": course.weights and course.weights._asdict(),
        "sets": [set_files.set_data(one, deals.with_paper_deals(db, one)) for one in sets],
    }
    data = json.dumps(document, ensure_ascii=False, indent=1).encode()
    if len(data) > MOST_SET_FILE_BYTES:
        message = N_("This course’s sets would take its file over the %(megabytes)s MB that can be uploaded.")
        raise Refusal(message, megabytes=MOST_SET_FILE_BYTES // 1_000_000)
    return data


def read_course(data: bytes) -> CourseFile:
    try:
        document = json.loads(unfenced(decode(data, MOST_SET_FILE_BYTES)))
    except (ValueError, RecursionError) as error:
        message = N_("This is not a course file: it is not valid JSON (%(detail)s).")
        raise Refusal(message, detail=str(error)) from error
    if isinstance(document, dict) and document.get("format") == set_files.FORMAT:
        raise Refusal(N_("This is a set file. Upload it under New set."))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(N_("This is not a course file. Use one downloaded from a course’s page."))
    if typed_field(document, "version", int) > VERSION:
        raise Refusal(N_("This course file comes from a newer release. Upgrade Dealer Trainer to open it."))
    if not (days := typed_field(document, "days", list)):
        raise Refusal(N_("A course needs at least one day."))
    if len(days) > MOST_DAYS:
        raise Refusal(TOO_MANY_DAYS, most=MOST_DAYS)
    if len(sets := _optional(document, "sets", [])) > len(days) * len(KIND_NAMES):
        raise bad_field("sets")
    course = Course(title=checked_title(typed_field(document, "title", str)))
    if lines := _optional(document, "checklist", []):
        course.checklist = checked_checklist([_line(line) for line in lines])
    if weights := _optional(document, "weights", {}):
        course.weights = checked_weights(Weights(*(number_field(weights, part, 0, 100) for part in Weights._fields)))
    found = CourseFile(course, [_set(number, one) for number, one in enumerate(sets, 1)], [])
    for number, day in enumerate(days, 1):
        try:
            course.days.append(_day(number, day, found))
        except Refusal as error:
            raise Refusal(N_("Day %(number)s cannot be read. %(cause)s"), number=number, cause=error) from error
    return found


def store(db: Session, owner: Person, found: CourseFile) -> Course:
    sets = [drill_sets.create(db, owner, *contents) for contents in found.sets]
    for activity, index in found.on_sets:
        activity.drill_set = sets[index]
    return library.keep(db, owner, found.course, found.course.title)


def _set(number: int, written: Raw) -> SetContents:
    try:
        return set_files.set_from(written)
    except (Refusal, CodedError) as error:
        raise Refusal(N_("Set %(number)s cannot be read. %(cause)s"), number=number, cause=error) from error


def _line(written: Raw) -> ChecklistLine:
    name = typed_field(written, "name", str)
    return ChecklistLine(name, _optional(written, "look_for", ""), typed_field(written, "weight", int))


def _day(number: int, written: Raw, found: CourseFile) -> CourseDay:
    title, lessons = checked_title(typed_field(written, "title", str)), _optional(written, "lessons", [])
    for lesson in lessons:
        if not isinstance(lesson, str) or lesson not in LESSONS:
            raise Refusal(N_("“%(value)s” is not a lesson of this release."), value=str(lesson)[:80])
    return CourseDay(
        number=number,
        title=title,
        note=checked_day_note(_optional(written, "note", "")),
        lessons=[lesson for lesson in LESSONS if lesson in lessons],
        table_test=_optional(written, "table_test", False),
        activities=[_activity(kind, written[kind], found) for kind in KIND_NAMES if _optional(written, kind, {})],
    )


def _activity(kind: ActivityKind, written: Raw, found: CourseFile) -> Activity:
    source = typed_field(written, "from", str)
    limits = {"minutes": (1, 100 * MOST_MINUTES), "pass_mark": (0, 100), "attempts": (kind == "exam", MOST_ATTEMPTS)}
    terms = {name: number_field(written, name, *span) for name, span in limits.items() if written.get(name) is not None}
    terms |= {name: typed_field(written, name, bool) for name in ("own_deals", "keep_best") if name in written}
    if source == "set":
        index = number_field(written, "set", 1, len(found.sets)) - 1
        found.on_sets.append((activity := new_activity(kind, source, len(found.sets[index][2]), **terms), index))
        return activity
    if source not in SOURCE_NAMES:
        raise bad_field("from")
    count = number_field(written, "count", 1, MOST_HANDS if source == "hands" else MOST_QUESTIONS)
    return new_activity(kind, source, count, **terms)


def _optional(holder: Raw, name: str, empty: object) -> Raw:
    """A field of the same type as `empty`, which stands for it when it is left out."""
    return empty if holder.get(name) is None else typed_field(holder, name, type(empty))
