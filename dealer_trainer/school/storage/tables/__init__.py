"""The tables. A change here needs a migration in `migrations/versions`."""

from .assessments import CompletionRecord, TableTest, TableTestLine
from .assignments import NO_LIMIT, Allowance, Assignment, VoidedEntry
from .base import Base, new_token, now
from .courses import Activity, ActivityKind, Course, CourseDay, Source
from .live import LivePlace, LiveQuestion, LiveRound
from .people import Classroom, CountedTry, Enrolment, Invitation, LessonPlace, Person, Role, SignIn, Teaching
from .runs import Amendment, Run, Slot, StoredAnswer
from .sets import Deal, DrillSet, Entry, HouseRulebook, Item
from .values import (
    Checklist,
    ChecklistLine,
    EarlierAnswer,
    Override,
    PracticeReason,
    RecordedResults,
    Reopening,
    RunSettings,
    Weights,
)

__all__ = [
    "NO_LIMIT",
    "Activity",
    "ActivityKind",
    "Allowance",
    "Amendment",
    "Assignment",
    "Base",
    "Checklist",
    "ChecklistLine",
    "Classroom",
    "CompletionRecord",
    "CountedTry",
    "Course",
    "CourseDay",
    "Deal",
    "DrillSet",
    "EarlierAnswer",
    "Enrolment",
    "Entry",
    "HouseRulebook",
    "Invitation",
    "Item",
    "LessonPlace",
    "LivePlace",
    "LiveQuestion",
    "LiveRound",
    "Override",
    "Person",
    "PracticeReason",
    "RecordedResults",
    "Reopening",
    "Role",
    "Run",
    "RunSettings",
    "SignIn",
    "Slot",
    "Source",
    "StoredAnswer",
    "TableTest",
    "TableTestLine",
    "Teaching",
    "VoidedEntry",
    "Weights",
    "new_token",
    "now",
]
