"""An attempt opened again on the table: by its trainee once results are out, or by an instructor."""

from flask import Blueprint, flash, render_template, url_for
from flask.typing import ResponseReturnValue

from ...i18n import N_
from ...school.assignments.terms import MOST_MINUTES
from ...school.reports import heat_map as analysis
from ...school.runs import marks, scores
from ...school.runs.whole_hands import AUDITION_PASS_MARK
from ...school.storage import items
from ...school.storage.tables import StoredAnswer
from ..core import access
from ..core.context import db
from ..core.forms import field, form_on, read_choice, read_number, redirect_to
from ..core.language import words
from ..core.question_page import render_question

blueprint = Blueprint("review", __name__, url_prefix="/attempts/<token>")


@blueprint.get("")
def index(token: str) -> str:
    attempt = access.reviewable(token)
    slots = marks.marked_slots(db(), attempt)
    heat = analysis.heat_map(db(), StoredAnswer.round_id == attempt.id)
    return render_template(
        "exam/review.html",
        attempt=attempt,
        slots=slots,
        by_skill=scores.by_skill(
            [stored for slot, stored in slots if stored and not slot.voided and slot.override is None]
        ),
        tallies=heat.whole,
        pass_mark=attempt.assignment.pass_mark if attempt.assignment else AUDITION_PASS_MARK,
        amendments=marks.amendments(db(), attempt),
    )


@blueprint.get("/<int:position>")
def question(token: str, position: int) -> str:
    attempt = access.reviewable(token)
    slot, stored = access.slot(attempt, position), db().get(StoredAnswer, (attempt.id, position))
    return render_question(
        "exam/review_question.html",
        items.question_in(slot),
        given=stored.given if stored else None,
        solved=stored is None,
        attempt=attempt,
        slot=slot,
        replay=url_for("hands.replay", token=token, position=position),
        amendments=[one for one in marks.amendments(db(), attempt) if one.position == position],
    )


@blueprint.post("/<int:position>")
@form_on(question)
def override(token: str, position: int) -> ResponseReturnValue:
    instructor, slot = access.instructor(), access.slot(access.attempt(token), position)
    correct = read_choice("mark", ("right", "wrong"), words()(N_("Mark"))) == "right"
    marks.override(db(), slot, correct, field("note"), instructor)
    flash(words()(N_("The mark is changed. The original is kept.")))
    return redirect_to(".index", token=token)


@blueprint.post("/reopen")
@form_on(index)
def reopen(token: str) -> ResponseReturnValue:
    instructor, attempt = access.instructor(), access.attempt(token)
    marks.reopen(db(), attempt, read_number("minutes", words()(N_("Minutes")), 1, MOST_MINUTES), instructor)
    flash(words()(N_("The attempt is open again, and its clock is running.")))
    return redirect_to(".index", token=token)
