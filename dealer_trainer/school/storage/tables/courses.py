"""Courses, their days, and the work that a day holds."""

from datetime import date, time
from typing import Literal

from sqlalchemy import JSON, ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .assignments import Assignment
from .base import Numbered
from .people import Classroom
from .sets import DrillSet
from .values import CHECKLIST, WEIGHTS, Checklist, Weights

ActivityKind = Literal["live", "practice", "exam"]
# Where its questions come from: the day's lessons, all lessons so far, whole hands, or an instructor's set.
Source = Literal["day", "so-far", "hands", "set"]


class Course(Numbered):
    """An ordered list of days: an instructor's own, to give to classes, or the dated copy that one class follows."""

    title: Mapped[str]
    # An instructor's course alone. Its checklist and weights, if it has any, pass to each class that takes it.
    owner_id: Mapped[int | None] = mapped_column(ForeignKey("person.id"), index=True)
    # What tells it from their others of that title, such as the class that it was saved from. No trainee sees it.
    label: Mapped[str] = mapped_column(default="", server_default="")
    checklist: Mapped[Checklist | None] = mapped_column(CHECKLIST)
    weights: Mapped[Weights | None] = mapped_column(WEIGHTS)
    # A class's copy alone. Monday is 0.
    classroom_id: Mapped[int | None] = mapped_column(ForeignKey("classroom.id", ondelete="CASCADE"), unique=True)
    weekdays: Mapped[list[int]] = mapped_column(JSON, default=list)
    # None if the instructor opens each exam.
    exams_open_at: Mapped[time | None]

    classroom: Mapped[Classroom | None] = relationship()
    days: Mapped[list["CourseDay"]] = relationship(
        back_populates="course", order_by="CourseDay.number", cascade="all, delete-orphan", lazy="selectin"
    )

    @property
    def listed_as(self) -> str:
        """Its name among its owner's courses."""
        return f"{self.title} ({self.label})" if self.label else self.title


class CourseDay(Numbered):
    course_id: Mapped[int] = mapped_column(ForeignKey("course.id", ondelete="CASCADE"), index=True)
    number: Mapped[int]
    title: Mapped[str]
    note: Mapped[str]
    lessons: Mapped[list[str]] = mapped_column(JSON)
    table_test: Mapped[bool]
    # In a class's copy alone.
    held_on: Mapped[date | None]

    course: Mapped[Course] = relationship(back_populates="days")
    activities: Mapped[list["Activity"]] = relationship(back_populates="day", cascade="all, delete-orphan")

    def activity(self, kind: ActivityKind) -> "Activity | None":
        return next((one for one in self.activities if one.kind == kind), None)


class Activity(Numbered):
    """A day's live round, homework or exam."""

    day_id: Mapped[int] = mapped_column(ForeignKey("course_day.id", ondelete="CASCADE"), index=True)
    kind: Mapped[ActivityKind] = mapped_column(String)
    source: Mapped[Source] = mapped_column(String)
    count: Mapped[int]
    # The terms that it is assigned on. From then on, the assignment's own stand.
    minutes: Mapped[int | None]
    pass_mark: Mapped[int]
    attempts: Mapped[int]
    own_deals: Mapped[bool]
    keep_best: Mapped[bool]
    # The instructor's set, or the one that was dealt for a class.
    set_id: Mapped[int | None] = mapped_column(ForeignKey("drill_set.id"), index=True)
    assignment_id: Mapped[int | None] = mapped_column(ForeignKey("assignment.id", ondelete="CASCADE"), index=True)
    # A digest of what that set was dealt for, and its items, to tell when it is out of date and if it was edited.
    dealt_for: Mapped[str | None]
    dealt_items: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))

    day: Mapped[CourseDay] = relationship(back_populates="activities")
    drill_set: Mapped[DrillSet | None] = relationship()
    assignment: Mapped[Assignment | None] = relationship()
