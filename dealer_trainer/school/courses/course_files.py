"""A course as a versioned JSON file, with the sets that it uses, to move it between installations."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from msgspec import Meta, field
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...formats.documents import read_json, version_of
from ...formats.keys import check_keys
from ...formats.text import Malformed, Raw
from ...formats.typed import Strict, in_range, typed
from ...i18n import N_
from ...lessons.path import LESSONS
from ..assignments.terms import MOST_ATTEMPTS, MOST_MINUTES
from ..classes.classrooms import checked_weights
from ..sets import deals, drill_sets, set_files
from ..sets.entries import MOST_HANDS
from ..sets.set_files import MOST_SET_FILE_BYTES, SetContents, read_each
from ..storage.tables import NO_LIMIT, Activity, ActivityKind, ChecklistLine, Course, CourseDay, Person, Source, Weights
from ..storage.texts import checked_day_note, checked_text, checked_title
from ..table_tests.checklists import LINE_PARTS, LONGEST_LINE_NAME, checked_checklist
from . import library
from .activities import KIND_NAMES, MOST_QUESTIONS, TERMS, new_activity, terms_of
from .days import check_day_count, renumber

FORMAT = "dealer-trainer-course"
VERSION = 1
# A week. Extend takes a time limit past what can be typed, and that course's file must open.
MOST_MINUTES_IN_FILE = 7 * MOST_MINUTES

_NOT_JSON = N_("This is not a course file: it is not valid JSON (%(detail)s).")

Percent = Annotated[int, Meta(ge=0, le=100)]


class _WrittenLine(Strict, frozen=True, kw_only=True):
    name: str
    look_for: str | None = None
    weight: int

    def checked(self) -> ChecklistLine:
        name = checked_text(self.name, LONGEST_LINE_NAME, N_("Line"), "name")
        return ChecklistLine(name, self.look_for or "", self.weight)


class _WrittenWeights(Strict, frozen=True):
    homework: Percent
    exams: Percent
    table_tests: Percent


class _WrittenActivity(Strict, frozen=True):
    source: Source = field(name="from")
    # The limits of `count`, `set` and `attempts` depend on the rest.
    count: Raw = None
    set: Raw = None
    minutes: Annotated[int, Meta(ge=1, le=MOST_MINUTES_IN_FILE)] | None = None
    pass_mark: Percent | None = None
    attempts: Raw = None
    own_deals: bool | None = None
    keep_best: bool | None = None


class _WrittenDay(Strict, frozen=True):
    title: str
    note: str | None = None
    lessons: list[str] | None = None
    table_test: bool | None = None
    live: dict[str, Raw] | None = None
    practice: dict[str, Raw] | None = None
    exam: dict[str, Raw] | None = None


class _WrittenCourse(Strict, frozen=True):
    format: str
    version: int
    title: str
    # Each day and set is typed on its own, so that a refusal can give its number.
    days: list[Raw]
    checklist: list[_WrittenLine] | None = None
    weights: _WrittenWeights | None = None
    sets: list[Raw] | None = None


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
        "checklist": course.checklist and [{key: getattr(one, key) for key in LINE_PARTS} for one in course.checklist],
        "weights": course.weights and course.weights._asdict(),
        "sets": [set_files.set_data(one, deals.with_paper_deals(db, one)) for one in sets],
    }
    too_large = N_("This course’s sets would take its file over the %(megabytes)s MB that can be uploaded.")
    return set_files.file_of(document, too_large)


def read_course(data: bytes) -> CourseFile:
    document = read_json(data, MOST_SET_FILE_BYTES, _NOT_JSON)
    if isinstance(document, dict) and document.get("format") == set_files.FORMAT:
        raise Refusal(N_("This is a set file. Upload it under New set."))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(N_("This is not a course file. Use one downloaded from a course’s page."))
    if version_of(document) > VERSION:
        raise Refusal(N_("This course file comes from a newer release. Upgrade Dealer Trainer to open it."))
    written = typed(document, _WrittenCourse)
    check_day_count(len(written.days))
    sets = written.sets or []
    most_sets = len(written.days) * len(KIND_NAMES)
    if len(sets) > most_sets:
        raise Malformed("list-too-long", field="sets", most=most_sets)
    course = Course(title=checked_title(written.title))
    if written.checklist:
        course.checklist = checked_checklist([line.checked() for line in written.checklist])
    if weights := written.weights:
        course.weights = checked_weights(Weights(weights.homework, weights.exams, weights.table_tests))
    found = CourseFile(course, read_each(sets, set_files.set_from, N_("Set %(number)s cannot be read. %(cause)s")), [])
    renumber(course, read_each(written.days, partial(_day, found), N_("Day %(number)s cannot be read. %(cause)s")))
    return found


def store(db: Session, owner: Person, found: CourseFile) -> Course:
    sets = [drill_sets.create(db, owner, *contents) for contents in found.sets]
    for activity, index in found.on_sets:
        activity.drill_set = sets[index]
    return library.keep(db, owner, found.course, found.course.title)


def _day(found: CourseFile, data: Raw) -> CourseDay:
    day = typed(data, _WrittenDay)
    lessons = day.lessons or []
    for lesson in lessons:
        if lesson not in LESSONS:
            raise Refusal(N_("“%(value)s” is not a lesson of this release."), value=lesson[:80])
    read = CourseDay(title=checked_title(day.title), note=checked_day_note(day.note or ""))
    read.lessons = [lesson for lesson in LESSONS if lesson in lessons]
    read.table_test = bool(day.table_test)
    read.activities = [_activity(kind, data[kind], found) for kind in KIND_NAMES if data.get(kind) is not None]
    return read


def _activity(kind: ActivityKind, given: dict[str, Raw], found: CourseFile) -> Activity:
    # Which keys are of use depends on the kind, and on where the questions come from.
    how_many = "set" if given.get("from") == "set" else "count"
    check_keys(given, ("from", how_many, *(() if kind == "live" else TERMS)))
    written = typed(given, _WrittenActivity)
    if written.attempts is not None:
        in_range("attempts", written.attempts, 1 if kind == "exam" else NO_LIMIT, MOST_ATTEMPTS)
    terms = {name: value for name in TERMS if (value := getattr(written, name)) is not None}
    if written.source != "set":
        count = in_range("count", written.count, 1, MOST_HANDS if written.source == "hands" else MOST_QUESTIONS)
        return new_activity(kind, written.source, count, **terms)
    index = in_range("set", written.set, 1, len(found.sets)) - 1
    _title, _room, entries = found.sets[index]
    activity = new_activity(kind, "set", len(entries), **terms)
    found.on_sets.append((activity, index))
    return activity
