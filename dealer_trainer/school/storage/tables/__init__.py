"""The tables. A change here needs a migration in `migrations/versions`."""

from .assessments import CompletionRecord, TableTest, TableTestLine
from .assignments import NO_LIMIT, Allowance, Assignment, VoidedEntry
from .base import Base, new_token, now
from .courses import Activity, ActivityKind, Course, CourseDay, Source
from .live import LivePlace, LiveQuestion, LiveRound
from .people import Classroom, CountedTry, Enrolment, Invitation, LessonPlace, Person, Role, SignIn, Teaching
from .plans import PlanDay
from .runs import Amendment, BoxHand, Run, Slot, StoredAnswer
from .sets import Deal, DrillSet, Entry, HouseQuestion, HouseRulebook, Item
from .values import Checklist, ChecklistLine, Goal, Override, PracticeReason, RecordedResults, RunSettings, Weights
