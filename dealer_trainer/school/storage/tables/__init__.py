"""The tables. A change here needs a migration in `migrations/versions`."""

from .assignments import Allowance, Assignment, VoidedEntry
from .base import Base, new_token, now
from .people import Classroom, CountedTry, Enrolment, Invitation, LessonPlace, Person, Role, SignIn, Teaching
from .runs import Amendment, Run, Slot, StoredAnswer
from .sets import Deal, DrillSet, Entry, HouseRulebook, Item
from .values import EarlierAnswer, Override, PracticeReason, Reopening, RunSettings

__all__ = [
    "Allowance",
    "Amendment",
    "Assignment",
    "Base",
    "Classroom",
    "CountedTry",
    "Deal",
    "DrillSet",
    "EarlierAnswer",
    "Enrolment",
    "Entry",
    "HouseRulebook",
    "Invitation",
    "Item",
    "LessonPlace",
    "Override",
    "Person",
    "PracticeReason",
    "Reopening",
    "Role",
    "Run",
    "RunSettings",
    "SignIn",
    "Slot",
    "StoredAnswer",
    "Teaching",
    "VoidedEntry",
    "new_token",
    "now",
]
