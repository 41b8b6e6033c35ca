"""Practice rounds, and the link that each question has."""

from datetime import timedelta

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from ...drills.question import from_snapshot
from ...drills.selection import Selection
from ...drills.words.errors import explain_error
from ...errors import Refusal
from ...i18n import N_
from ...school.assignments import attempts
from ...school.assignments.terms import is_over
from ...school.progress import workouts
from ...school.runs import scores
from ...school.runs import starting as rounds
from ...school.runs import whole_hands as hand_rounds
from ...school.storage import items
from ...school.storage.tables import Round, Slot, StoredAnswer
from ..core import access
from ..core.context import db, rng, visitor_or_new_guest
from ..core.forms import Entered
from ..core.language import words
from ..core.question_page import playback, render_question
from ..core.rulebooks import usual_selection
from .practice_reasons import why_chosen

blueprint = Blueprint("practice", __name__)


@blueprint.get("/rounds/<token>/<int:position>")
def question(token: str, position: int) -> ResponseReturnValue:
    round_ = access.own_round(token, exam=False)
    answers = rounds.answers_in(db(), round_)
    if position > len(answers) and position != (onward := _next_open(round_, answers)):
        return _go_to(round_, onward)
    if position > len(answers) and rounds.slot_at(db(), round_, position) is None:
        workouts.deal_slot(db(), round_, position, rng())
    slot = access.slot(round_, position)
    first_showing = rounds.start_clock(db(), round_, slot)
    if _next_open(round_, answers):
        session["round"] = token
    elif session.get("round") == token:
        del session["round"]
    return _question_page(round_, slot, answers, first_showing=first_showing)


@blueprint.post("/rounds/<token>/<int:position>")
def answer(token: str, position: int) -> ResponseReturnValue:
    round_, slot = _own_slot(token, position)
    answers, asked = rounds.answers_in(db(), round_), items.question_in(slot)
    entered = request.form.to_dict(flat=False)
    if position > len(answers) and position != (onward := _next_open(round_, answers)):
        return _go_to(round_, onward)
    try:
        given = asked.skill.kind.read(entered, asked.situation)
    except Refusal as refusal:
        return _question_page(round_, slot, answers, entered, explain_error(refusal, words())), 422
    if position > len(answers):
        rounds.record(db(), round_, slot, asked, given, _time_shown())
        if round_.mode == "sprint" and asked.grade(given).right:
            return _go_to(round_, position + 1)
    elif given != answers[position - 1].given:
        flash(words()(N_("You had already answered this question. Your first answer stands.")))
    return _go_to(round_, position)


@blueprint.get("/rounds/<token>")
def summary(token: str) -> ResponseReturnValue:
    round_ = access.own_round(token, exam=False)
    answers = rounds.answers_in(db(), round_)
    if onward := _next_open(round_, answers):
        return _go_to(round_, onward)
    if session.get("round") == token:
        del session["round"]
    return render_template(
        "practice/summary.html",
        round=round_,
        score=scores.score(answers),
        by_skill=scores.by_skill(answers),
        answers=answers,
        penalty=rounds.SPRINT_PENALTY.seconds,
        best=workouts.best_sprint(db(), round_.person, but=round_) if round_.mode == "sprint" else 0,
        misses=[answer for answer in answers if not answer.correct],
    )


@blueprint.post("/rounds/<token>")
def again(token: str) -> ResponseReturnValue:
    last = access.own_round(token, exam=False)
    if last.mode in ("placement", "today"):
        return _go_to(workouts.start_today(db(), visitor_or_new_guest(), usual_selection(), rng(), place=False), 1)
    if last.mode == "sprint":
        return _go_to(workouts.start_sprint(db(), visitor_or_new_guest(), usual_selection()), 1)
    if last.mode == "hand":
        return _go_to(hand_rounds.deal_one(db(), visitor_or_new_guest(), hand_rounds.choice_of(last), rng()), 1)
    selection = Selection.from_data(last.selection) if last.selection else usual_selection()
    length = last.length if last.selection else rounds.LENGTHS[0]
    return _go_to(rounds.deal_round(db(), visitor_or_new_guest(), selection, length, rng()), 1)


@blueprint.get("/q/<link>")
def linked(link: str) -> ResponseReturnValue:
    """Opens for anyone. Nothing is stored, so its form is a GET and the answer comes in the address."""
    item = items.find_item(db(), link) or abort(404, N_("No question has this link on this server."))
    asked, entered = from_snapshot(item.steps[0]), request.args.to_dict(flat=False)
    try:
        given = asked.skill.kind.read(entered, asked.situation) if "answered" in entered else None
    except Refusal as refusal:
        error = explain_error(refusal, words())
        return render_question("practice/linked.html", asked, entered=entered, error=error, link=link), 422
    return render_question("practice/linked.html", asked, given=given, link=link)


def _time_shown() -> timedelta | None:
    """The browser's own count, which leaves out the network and a hidden tab."""
    shown = request.form.get("shown", type=int)
    return timedelta(milliseconds=shown) if shown is not None and 0 <= shown < 10**9 else None


def _own_slot(token: str, position: int) -> tuple[Round, Slot]:
    round_ = access.own_round(token, exam=False)
    return round_, access.slot(round_, position)


def _next_open(round_: Round, answers: list[StoredAnswer]) -> int | None:
    """Practice goes in order. None once it is over, by its last answer or by its clock."""
    return None if is_over(round_) or len(answers) == round_.length else len(answers) + 1


def _go_to(round_: Round, position: int | None) -> ResponseReturnValue:
    return redirect(_address(round_, position), 303)


def _address(round_: Round, position: int | None) -> str:
    if position is None:
        return url_for(".summary", token=round_.token)
    return url_for(".question", token=round_.token, position=position)


def _question_page(
    round_: Round,
    slot: Slot,
    answers: list[StoredAnswer],
    entered: Entered | None = None,
    error: str | None = None,
    first_showing: bool = False,
) -> str:
    stored = answers[slot.position - 1] if slot.position <= len(answers) else None
    score = scores.score(answers)
    onward = _next_open(round_, answers)
    return render_question(
        "practice/question.html",
        items.question_in(slot),
        given=stored.given if stored else None,
        entered=entered,
        error=error,
        round=round_,
        position=slot.position,
        link=slot.item.link,
        score=score,
        seconds=score.seconds + (0 if stored else rounds.time_open(slot).total_seconds()),
        next_url=url_for("progress.mistakes")
        if "mistakes" in request.args or round_.mode == "retry"
        else _address(round_, onward),
        last=onward is None and "mistakes" not in request.args and round_.mode != "retry",
        why=why_chosen(round_, slot) if stored else None,
        replay=url_for("hands.replay", token=round_.token, position=slot.position)
        if len(answers) >= rounds.item_span(slot)[-1]
        else None,
        **playback(round_, slot, first_showing),
        left=None if onward is None else attempts.seconds_left(round_),
    )
