"""The forms that choose a course for a class, and edit a course and its days."""

from babel.dates import get_day_names

from ...lessons.path import LESSONS
from ...school.assignments.terms import MOST_MINUTES
from ...school.courses import library
from ...school.courses.activities import KIND_NAMES, MOST_QUESTIONS, SOURCE_NAMES, USUAL_COUNTS, new_activity
from ...school.courses.days import DayPlan
from ...school.courses.ready_made import READY_MADE, ready_made
from ...school.courses.timetable import Timetable
from ...school.sets import drill_sets, entries
from ...school.storage.tables import Activity, ActivityKind, Course, CourseDay, DrillSet, Source
from ...school.storage.texts import LONGEST_DAY_NOTE, LONGEST_TITLE
from ..forms import Form, Refusal
from ..forms.fields import Choice, Day, FileUpload, Hour, Lines, Number, Option, OptionalNumber, Options, Text, Ticks
from ..request import N_, _, access, db, translator
from ..request.language import language

Questions = Source | DrillSet | None


def _courses() -> Options[Course | str]:
    """The ready-made ones by name, then the instructor's own."""
    options = dict[str, Option[Course | str]]()
    for name, (title, for_whom, _days) in READY_MADE.items():
        options[name] = Option(name, _(title), _(for_whom))
    for own in library.owned_by(db(), access.instructor()):
        options[str(own.id)] = Option(own, own.listed_as, _.ngettext("%(num)s day", "%(num)s days", len(own.days)))
    return options


def _weekdays() -> Options[int]:
    names = get_day_names("abbreviated", locale=language())
    return {str(day): Option(day, names[day].capitalize()) for day in range(7)}


class TimetableForm(Form):
    course = Choice(N_("Course"), _courses, default=next(iter(READY_MADE)))
    starts_on = Day(N_("First day"))
    weekdays = Ticks(N_("The class meets on"), _weekdays, default=Timetable.weekdays)
    exams_open_at = Hour(N_("Exams open at"), N_("Empty: you open each exam, from the board."))

    def new_course(self) -> Course:
        chosen = self.course.data
        if isinstance(chosen, str):
            return ready_made(chosen, translator())
        return library.copy_of(db(), chosen, access.instructor())

    def timetable(self) -> Timetable:
        if self.starts_on.data is None:
            raise Refusal(N_("Give the date of the first day.")).about("starts_on")
        return Timetable(self.starts_on.data, self.weekdays.data, self.exams_open_at.data)


class CourseTitleForm(Form):
    edits = True
    title = Text(N_("Title"), required=True, render_kw={"maxlength": LONGEST_TITLE})


class JsonFileForm(Form):
    """A set or a course, as a file."""

    file = FileUpload(N_("JSON file"), required=True)


class MoveTheRestForm(Form):
    step = Choice(N_("Move"), lambda: {"later": Option(1, ""), "earlier": Option(-1, "")})
    # The date that the page showed, so that one left open moves nothing twice.
    held_on = Day(N_("Date"))


class DayForm(Form):
    """For each kind of activity, a field for its questions and one for how many."""

    edits = True
    title = Text(N_("Title"), required=True, render_kw={"maxlength": LONGEST_TITLE})
    number = Number(N_("Day"), 1, 1)
    note = Lines(N_("Note for the trainees"), render_kw={"rows": 2, "maxlength": LONGEST_DAY_NOTE})
    lessons = Ticks(N_("Lessons"), lambda: {name: Option(name, _(lesson.title)) for name, lesson in LESSONS.items()})
    table_test = Ticks(N_("At the table"), lambda: {"yes": Option(True, _("Table test"))})
    live = Choice[Questions](KIND_NAMES["live"])
    practice = Choice[Questions](KIND_NAMES["practice"])
    exam = Choice[Questions](KIND_NAMES["exam"])
    live_count = OptionalNumber(N_("How many"), 1, MOST_QUESTIONS)
    practice_count = OptionalNumber(N_("How many"), 1, MOST_QUESTIONS)
    exam_count = OptionalNumber(N_("How many"), 1, MOST_QUESTIONS)
    minutes = OptionalNumber(N_("Time limit in minutes"), 1, MOST_MINUTES)
    pass_mark = OptionalNumber(N_("Pass mark (%%)"), 0, 100)

    def __init__(self, day: CourseDay) -> None:
        super().__init__(title=day.title, number=day.number, note=day.note, lessons=day.lessons)
        self.day = day
        self.table_test.data = (True,) if day.table_test else ()
        self.number.limit_to(1, len(day.course.days))
        own = [one.drill_set for one in drill_sets.owned_by(db(), access.instructor()) if one.size]
        for kind in KIND_NAMES:
            present = day.activity(kind)
            on_set = present.drill_set if present and present.source == "set" else None
            self[kind].options = {
                "": Option(None, _("None")),
                **{source: Option(source, _(name)) for source, name in SOURCE_NAMES.items()},
                **{str(one.id): Option(one, _("Set: %(title)s", title=one.title)) for one in [*own, on_set] if one},
            }
            self[kind].data = on_set or (present and present.source)
            self[f"{kind}_count"].data = present.count if present and not on_set else USUAL_COUNTS[kind]
        exam = day.activity("exam") or new_activity("exam", "so-far")
        self.minutes.data = exam.minutes
        self.pass_mark.data = exam.pass_mark
        # A course saved from an extended exam can have more than can be typed.
        self.minutes.flags.max = max(exam.minutes or 0, MOST_MINUTES)

    def plan(self) -> DayPlan:
        activities = [self._activity(kind) for kind in KIND_NAMES if self[kind].data]
        return DayPlan(self.title.data, self.note.data, self.lessons.data, bool(self.table_test.data), activities)

    def _activity(self, kind: ActivityKind) -> Activity:
        chosen = self[kind].data
        present = self.day.activity(kind)
        if isinstance(chosen, DrillSet):
            activity = new_activity(kind, "set", entries.size(db(), chosen), drill_set=chosen)
        else:
            activity = new_activity(kind, chosen, self[f"{kind}_count"].data)
        if present:
            activity.minutes = present.minutes
            activity.pass_mark = present.pass_mark
        if kind == "exam":
            activity.minutes = self.minutes.data
            activity.pass_mark = activity.pass_mark if self.pass_mark.data is None else self.pass_mark.data
        return activity
