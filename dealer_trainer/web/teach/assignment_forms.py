"""The forms on an assignment."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Self

from flask import request

from ...i18n import N_, NC_
from ...school.assignments.terms import MOST_ATTEMPTS, MOST_MINUTES, Terms
from ...school.sets import drill_sets
from ...school.sets.dealing import STARTERS
from ...school.storage.tables import NO_LIMIT, Allowance, Assignment, Classroom, Enrolment
from ...school.storage.texts import LONGEST_TITLE
from ..forms import Form, Refused
from ..forms.fields import Choice, DateAndTime, Number, Option, OptionalNumber, Options, Text
from ..request import _, access, db


def _kinds() -> Options[bool]:
    return {
        "exam": Option(True, _("Exam"), _("Feedback when you release it")),
        "practice": Option(False, _("Homework"), _("Feedback after each answer")),
    }


def _ways_to_deal() -> Options[bool]:
    return {
        "same": Option(False, _("The same for everyone"), _("A retake is dealt afresh")),
        "own": Option(True, _("Each their own deal"), _("Same skills and traps, other cards")),
    }


def _counted_scores() -> Options[bool]:
    return {"best": Option(True, _("The best")), "last": Option(False, _("The last"))}


def _desk_hours() -> Options[bool | None]:
    return {
        "": Option(None, _("Closed if it has a time limit")),
        "closed": Option(True, _.pgettext("ruling desk", "Closed")),
        "open": Option(False, _("Open to those not sitting it")),
    }


class TermsForm(Form):
    """A field for each of `Terms`, under the same name."""

    edits = True
    exam = Choice(N_("Kind"), _kinds, name="kind")
    own_deals = Choice(N_("Questions"), _ways_to_deal, name="deals")
    minutes = OptionalNumber(N_("Time limit in minutes"), 1, MOST_MINUTES, N_("Empty for none."))
    pass_mark = Number(N_("Pass mark (%%)"), 0, 100)
    attempts = OptionalNumber(
        N_("Attempts"), 1, MOST_ATTEMPTS, N_("Empty for one at an exam, and any number at homework.")
    )
    keep_best = Choice(N_("Score that counts"), _counted_scores, name="keep")
    opens_at = DateAndTime(N_("Opens"), N_("Empty for now. Times are in %(zone)s."), name="opens")
    due_at = DateAndTime(NC_("date field", "Due"), N_("Attempts under way end then too."), name="due")
    closes_desk = Choice(N_("Ruling desk, during an exam"), _desk_hours, name="desk")
    title = Text(N_("Title"), N_("Empty for the set’s own."), render_kw={"maxlength": LONGEST_TITLE})

    def __init__(self, classroom: Classroom, terms: Terms) -> None:
        super().__init__(**vars(terms) | {"attempts": terms.attempts or None})
        self.opens_at.tz = classroom.zone
        self.due_at.tz = classroom.zone
        self.opens_at.values = {"zone": classroom.time_zone}
        # Extending can take a time limit past the most that can be typed.
        self.minutes.flags.max = max(terms.minutes or 0, MOST_MINUTES)

    @classmethod
    def of(cls, assignment: Assignment) -> Self:
        form = cls(assignment.classroom, Terms.of(assignment))
        if assignment.admission:
            form.opens_at.description = N_("Empty: you open it yourself. Times are in %(zone)s.")
        return form

    def terms(self, usual_title: str) -> Terms:
        sent = Terms(**{term.name: self[term.name].data for term in fields(Terms)})
        attempts = sent.attempts or (1 if sent.exam else NO_LIMIT)
        return replace(sent, title=sent.title.strip() or usual_title, attempts=attempts)


class AssignForm(TermsForm):
    edits = False
    # One of the instructor's sets by its id, or a ready-made one by its name.
    set = Choice[int | str](N_("Set"))

    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom, Terms("", attempts=NO_LIMIT))
        own = [one.drill_set for one in drill_sets.owned_by(db(), access.instructor()) if one.size]
        self.set.options = {
            **{str(one.id): Option(one.id, one.title) for one in own},
            **{name: Option(name, _("Ready-made: %(title)s", title=_(title))) for name, title in STARTERS.items()},
        }


class AllowanceForm(Form):
    """One trainee's extra time and attempts. An empty field leaves what stands."""

    edits = True
    trainee = Choice[Enrolment](N_("Trainee"))
    extra_minutes = OptionalNumber(N_("Extra minutes"), 0, MOST_MINUTES)
    extra_attempts = OptionalNumber(N_("Extra attempts"), 0, MOST_ATTEMPTS)

    def __init__(self, trainees: Sequence[Enrolment], allowance: Allowance | None = None) -> None:
        """With an `allowance`, it is that trainee's own form, and shows what stands."""
        super().__init__()
        self.trainee.options = {str(trainee.id): Option(trainee, trainee.name) for trainee in trainees}
        if allowance:
            self.extra_minutes.data = allowance.minutes
            self.extra_attempts.data = allowance.attempts


class ExtendForm(Form):
    extension = Number(N_("More minutes for everyone"), 1, MOST_MINUTES, default=5)

    def shown(self, refused: Refused | None) -> Self:
        """Stay as it is when another of the exam's buttons, which share its address, was refused."""
        return super().shown(refused if "extension" in request.form else None)


class HeatMapForm(Form):
    assignment = Choice[Assignment | None](N_("Based on"))
