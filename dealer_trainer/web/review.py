"""An attempt opened again on the table: by its trainee once results are out, or by an instructor."""

from flask import Blueprint, abort, flash, render_template
from flask.typing import ResponseReturnValue

from ..drills.words.translator import N_
from ..school import attempts, items, marks
from ..school.assignments import MOST_MINUTES, is_over
from ..school.tables import Round, StoredAnswer
from . import access
from .context import db
from .drill_page import render_question
from .forms import field, form_on, read_choice, read_number, see
from .language import words

blueprint = Blueprint("review", __name__, url_prefix="/attempts/<token>")


@blueprint.get("")
def index(token: str) -> str:
    attempt = _visible(token)
    return render_template(
        "review/index.html",
        attempt=attempt,
        slots=marks.marked_slots(db(), attempt),
        amendments=marks.amendments(db(), attempt),
    )


@blueprint.get("/<int:position>")
def question(token: str, position: int) -> str:
    attempt = _visible(token)
    slot, stored = access.slot(attempt, position), db().get(StoredAnswer, (attempt.id, position))
    return render_question(
        "review/question.html",
        items.question_in(slot),
        given=stored.given if stored else None,
        solved=stored is None,
        attempt=attempt,
        slot=slot,
        amendments=[one for one in marks.amendments(db(), attempt) if one.position == position],
    )


@blueprint.post("/<int:position>")
@form_on(question)
def override(token: str, position: int) -> ResponseReturnValue:
    instructor, slot = access.instructor(), access.slot(access.attempt(token), position)
    correct = read_choice("mark", ("right", "wrong"), words()(N_("Mark"))) == "right"
    marks.override(db(), slot, correct, field("note"), instructor)
    flash(words()(N_("The mark is changed. The original is kept.")))
    return see(".index", token=token)


@blueprint.post("/reopen")
@form_on(index)
def reopen(token: str) -> ResponseReturnValue:
    instructor, attempt = access.instructor(), access.attempt(token)
    marks.reopen(db(), attempt, read_number("minutes", words()(N_("Minutes")), 1, MOST_MINUTES), instructor)
    flash(words()(N_("The attempt is open again, and its clock is running.")))
    return see(".index", token=token)


def _visible(token: str) -> Round:
    attempt = access.attempt(token)
    if access.member().role != "instructor" and not (is_over(attempt) and attempts.shows_results(attempt)):
        abort(403, N_("The results are not out yet."))
    return attempt
