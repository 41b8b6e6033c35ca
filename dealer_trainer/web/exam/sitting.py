"""Sitting an exam. No page here holds a key, a mark or a link to the question."""

from flask import Blueprint, abort, flash, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...drills.words.errors import explain_error
from ...errors import Refusal
from ...i18n import N_
from ...school.assignments import attempts
from ...school.assignments.terms import is_over
from ...school.runs import starting as rounds
from ...school.storage import items
from ...school.storage.tables import Round, StoredAnswer
from ..core import access
from ..core.context import db
from ..core.forms import Entered, redirect_to
from ..core.language import words
from ..core.question_page import playback, render_question

blueprint = Blueprint("exam", __name__, url_prefix="/exams/<token>")


@blueprint.get("")
def resume(token: str) -> ResponseReturnValue:
    return redirect_to(".question", token=token, position=_running(token).at)


@blueprint.get("/<int:position>")
def question(token: str, position: int) -> ResponseReturnValue:
    attempt = _running(token)
    slot = access.slot(attempt, position)
    if (open_at := attempts.open_position(db(), slot)) != position:
        return redirect(_after(attempt, open_at - 1), 303)
    attempts.turn_to(db(), attempt, position)
    return _question_page(
        attempt, position, first_showing=bool(slot.item.whole) and rounds.start_clock(db(), attempt, slot)
    )


@blueprint.post("/<int:position>")
def answer(token: str, position: int) -> ResponseReturnValue:
    attempt = access.own_round(token, exam=True)
    slot, entered = access.slot(attempt, position), request.form.to_dict(flat=False)
    asked = items.question_in(slot)
    try:
        attempts.save(db(), attempt, slot, asked, asked.skill.kind.read(entered, asked.situation))
    except Refusal as refusal:
        error = explain_error(refusal, words())
        if is_over(attempt) or _paused(attempt):
            return render_template("exam/stopped.html", attempt=attempt, paused=_paused(attempt), error=error), 409
        if (open_at := attempts.open_position(db(), slot)) != position:
            return redirect(_after(attempt, open_at - 1), 303)
        return _question_page(attempt, position, entered, error), 422
    return redirect(_after(attempt, position), 303)


@blueprint.get("/overview")
def overview(token: str) -> ResponseReturnValue:
    attempt = _running(token)
    answered = {answer.position for answer in rounds.answers_in(db(), attempt)}
    return render_template(
        "exam/overview.html", attempt=attempt, answered=answered, left=attempts.seconds_left(attempt)
    )


@blueprint.post("/overview")
def submit(token: str) -> ResponseReturnValue:
    attempts.submit(db(), attempt := access.own_round(token, exam=True))
    if attempt.assignment is None:
        return redirect_to("review.index", token=token)
    flash(words()(N_("Your exam is handed in.")))
    return redirect_to("my_class.index")


@blueprint.get("/clock")
def clock(token: str) -> ResponseReturnValue:
    """Asked now and then by an open page, to learn of a pause or of extra time."""
    attempt = access.own_round(token, exam=True)
    return {"running": not is_over(attempt) and not _paused(attempt), "seconds": attempts.seconds_left(attempt)}


def _paused(attempt: Round) -> bool:
    return not is_over(attempt) and attempt.assignment is not None and attempt.assignment.paused_at is not None


def _running(token: str) -> Round:
    """A stopped clock hides the questions."""
    attempt = access.own_round(token, exam=True)
    if is_over(attempt) and attempt.assignment is None:
        abort(redirect(url_for("review.index", token=token), 303))
    if is_over(attempt) or _paused(attempt):
        abort(make_response(render_template("exam/stopped.html", attempt=attempt, paused=_paused(attempt), error=None)))
    return attempt


def _question_page(
    attempt: Round, position: int, entered: Entered | None = None, error: str | None = None, first_showing: bool = False
) -> str:
    slot = access.slot(attempt, position)
    asked, span = items.question_in(slot), rounds.item_span(slot)
    saved = db().get(StoredAnswer, (attempt.id, position))
    if saved and entered is None:
        entered = {
            name: list(values) for name, values in asked.skill.kind.entries(saved.given, asked.situation).items()
        }
    return render_question(
        "exam/question.html",
        asked,
        entered=entered,
        error=error,
        confirming=True,
        attempt=attempt,
        position=position,
        saved=saved is not None,
        left=attempts.seconds_left(attempt),
        next_url=_after(attempt, position),
        back_url=_after(attempt, span[0] - 2) if span[0] > 1 else None,
        skip_url=_after(attempt, span[-1]),
        **playback(attempt, slot, first_showing),
    )


def _after(attempt: Round, position: int) -> str:
    if position < attempt.length:
        return url_for(".question", token=attempt.token, position=position + 1)
    return url_for(".overview", token=attempt.token)
