"""A course as a versioned JSON file, with the sets that it uses, to move it between installations."""

import json
from dataclasses import dataclass

from sqlalchemy.orm import Session

from ...engine.errors import CodedError
from ...errors import Refusal
from ...formats.documents import number_field, object_with, optional_field, read_json, typed_field
from ...formats.keys import check_keys
from ...formats.text import Malformed, Raw
from ...i18n import N_
from ...lessons.path import LESSONS
from ..assignments.terms import MOST_ATTEMPTS, MOST_MINUTES
from ..classes.classrooms import checked_weights
from ..sets import deals, drill_sets, set_files
from ..sets.entries import MOST_HANDS
from ..sets.set_files import MOST_SET_FILE_BYTES, SetContents
from ..storage.tables import NO_LIMIT, Activity, ActivityKind, ChecklistLine, Course, CourseDay, Person, Weights
from ..storage.texts import checked_day_note, checked_text, checked_title
from ..table_tests.checklists import LINE_PARTS, LONGEST_LINE_NAME, checked_checklist
from . import library
from .activities import KIND_NAMES, MOST_QUESTIONS, SOURCE_NAMES, TERMS, new_activity, terms_of
from .days import MOST_DAYS, TOO_MANY_DAYS

FORMAT = "dealer-trainer-course"
VERSION = 1
# A week. Extend takes a time limit past what can be typed, and that course's file must open.
MOST_MINUTES_IN_FILE = 7 * MOST_MINUTES

_NOT_JSON = N_("This is not a course file: it is not valid JSON (%(detail)s).")
_COURSE_KEYS = ("format", "version", "title", "days", "checklist", "weights", "sets")
_DAY_KEYS = ("title", "note", "lessons", "table_test", *KIND_NAMES)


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
        terms: Raw = {} if activity.kind == "live" else terms_of(activity)
        if (terms.get("minutes") or 0) > MOST_MINUTES_IN_FILE:
            message = N_("Day %(number)s has a time limit of over %(most)s minutes. Shorten it first.")
            raise Refusal(message, number=activity.day.number, most=MOST_MINUTES_IN_FILE)
        return questions | terms

    document = {
        "format": FORMAT,
        "version": VERSION,
        "title": course.title,
        "days": [
            {"title": day.title, "note": day.note, "lessons": day.lessons, "table_test": day.table_test}
            | {kind: written(activity) for kind in KIND_NAMES if (activity := day.activity(kind))}
            for day in course.days
        ],
        "checklist": course.checklist and list(map(_line_data, course.checklist)),
        "weights": course.weights and course.weights._asdict(),
        "sets": [set_files.set_data(one, deals.with_paper_deals(db, one)) for one in sets],
    }
    data = json.dumps(document, ensure_ascii=False, indent=1).encode()
    if len(data) > MOST_SET_FILE_BYTES:
        message = N_("This course’s sets would take its file over the %(megabytes)s MB that can be uploaded.")
        raise Refusal(message, megabytes=MOST_SET_FILE_BYTES // 1_000_000)
    return data


def read_course(data: bytes) -> CourseFile:
    document = read_json(data, MOST_SET_FILE_BYTES, _NOT_JSON)
    if isinstance(document, dict) and document.get("format") == set_files.FORMAT:
        raise Refusal(N_("This is a set file. Upload it under New set."))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(N_("This is not a course file. Use one downloaded from a course’s page."))
    if number_field(document, "version", 1, 999) > VERSION:
        raise Refusal(N_("This course file comes from a newer release. Upgrade Dealer Trainer to open it."))
    check_keys(document, _COURSE_KEYS)
    if not (days := typed_field(document, "days", list)):
        raise Refusal(N_("A course needs at least one day."))
    if len(days) > MOST_DAYS:
        raise Refusal(TOO_MANY_DAYS, most=MOST_DAYS)
    sets = optional_field(document, "sets", list) or []
    if len(sets) > (most_sets := len(days) * len(KIND_NAMES)):
        raise Malformed("list-too-long", field="sets", most=most_sets)
    course = Course(title=checked_title(typed_field(document, "title", str)))
    if lines := optional_field(document, "checklist", list):
        course.checklist = checked_checklist([_line(line) for line in lines])
    if weights := optional_field(document, "weights", dict):
        check_keys(weights, Weights._fields)
        course.weights = checked_weights(Weights(*(number_field(weights, part, 0, 100) for part in Weights._fields)))
    found = CourseFile(course, [_set(number, one) for number, one in enumerate(sets, 1)], [])
    for number, day in enumerate(days, 1):
        try:
            course.days.append(_day(number, day, found))
        except (Refusal, CodedError) as error:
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


def _line_data(line: ChecklistLine) -> Raw:
    return {part: getattr(line, part) for part in LINE_PARTS}


def _line(written: Raw) -> ChecklistLine:
    line = object_with(written, "checklist", LINE_PARTS)
    name = checked_text(typed_field(line, "name", str), LONGEST_LINE_NAME, N_("Line"), "name")
    return ChecklistLine(name, optional_field(line, "look_for", str) or "", typed_field(line, "weight", int))


def _day(number: int, written: Raw, found: CourseFile) -> CourseDay:
    day = object_with(written, "days", _DAY_KEYS)
    lessons = optional_field(day, "lessons", list) or []
    for lesson in lessons:
        if not isinstance(lesson, str) or lesson not in LESSONS:
            raise Refusal(N_("“%(value)s” is not a lesson of this release."), value=str(lesson)[:80])
    activities = {kind: optional_field(day, kind, dict) for kind in KIND_NAMES}
    return CourseDay(
        number=number,
        title=checked_title(typed_field(day, "title", str)),
        note=checked_day_note(optional_field(day, "note", str) or ""),
        lessons=[lesson for lesson in LESSONS if lesson in lessons],
        table_test=bool(optional_field(day, "table_test", bool)),
        activities=[_activity(kind, one, found) for kind, one in activities.items() if one is not None],
    )


def _activity(kind: ActivityKind, written: Raw, found: CourseFile) -> Activity:
    how_many = "set" if written.get("from") == "set" else "count"
    check_keys(written, ("from", how_many, *(() if kind == "live" else TERMS)))
    source = typed_field(written, "from", str)
    if source not in (sources := [*SOURCE_NAMES, "set"]):
        raise Malformed("bad-setting", setting="from", value=source, known=sources)
    fewest_attempts = 1 if kind == "exam" else NO_LIMIT
    limits = {"minutes": (1, MOST_MINUTES_IN_FILE), "pass_mark": (0, 100), "attempts": (fewest_attempts, MOST_ATTEMPTS)}
    terms = {name: number_field(written, name, *span) for name, span in limits.items() if written.get(name) is not None}
    terms |= {name: typed_field(written, name, bool) for name in ("own_deals", "keep_best") if name in written}
    if source == "set":
        index = number_field(written, "set", 1, len(found.sets)) - 1
        found.on_sets.append((activity := new_activity(kind, source, len(found.sets[index][2]), **terms), index))
        return activity
    count = number_field(written, "count", 1, MOST_HANDS if source == "hands" else MOST_QUESTIONS)
    return new_activity(kind, source, count, **terms)
