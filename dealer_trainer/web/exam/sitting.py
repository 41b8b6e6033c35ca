"""Sitting an exam, less its whole hands. No page here holds a key, a mark or a link to the question."""

from flask import Response, flash, make_response, render_template, request
from flask.typing import ResponseReturnValue

from ...school.runs import clock, finding, practising, sitting
from ...school.runs.modes import mode_of
from ...school.storage.tables import Run
from ..forms import FormBlueprint, OnceCommitted, Outcome, Page, Refused, own_transaction, redirect_to, see_other
from ..forms.use_cases import DIRECT
from ..request import N_, _, access, db, unsent
from ..table.question_page import read_answer, render_question
from ..table.starting import box_address, exam_address

blueprint = FormBlueprint("exam", __name__, url_prefix="/exams/<token>")

_HAND_IS_PLAYED = N_("A hand that has been dealt cannot be opened again.")


@blueprint.get("")
def resume(token: str) -> Response:
    run = access.own_run(token, exam=True)
    at = practising.open_position(db(), run) if mode_of(run).ends_itself else run.current_position
    return _stopped(run) or see_other(exam_address(run, at or 1))


@blueprint.get("/<int:position>")
def question(token: str, position: int) -> Response:
    run = access.own_run(token, exam=True)
    if "back" in request.args and clock.is_running(run):
        if (earlier := sitting.open_at_or_before(db(), run, position)) is None:
            flash(_(_HAND_IS_PLAYED))
        return see_other(exam_address(run, earlier or run.length + 1))
    return _show(run, position)


def _is_scripts_draft() -> bool:
    return DIRECT in request.headers and "draft" in request.form


def _subject(run: Run, position: int) -> str:
    return f"answer {run.id} {position}"


def _refused(token: str, position: int, refused: Refused) -> ResponseReturnValue:
    """Answer a refusal as a GET would, so that it draws no question that is not open. A script's draft gets JSON."""
    if not _is_scripts_draft():
        return question(token, position)
    run = access.own_run(token, exam=True)
    cause = None if unsent.was_sent_before(_subject(run, position)) else refused.message
    return {**_clock_state(run), "cause": cause, "send_again": clock.is_paused(run)}


@blueprint.use_case("/<int:position>", _refused, own_work=True)
def answer(token: str, position: int) -> Outcome:
    run = access.own_run(token, exam=True)
    draft = "draft" in request.form
    sitting.check_running(run)
    slot = access.slot(run, position)
    if slot.item.whole or position > run.length or not unsent.is_newest_choice(_subject(run, position)):
        if _is_scripts_draft():
            return {**_clock_state(run), "overtaken": True}
        return see_other(exam_address(run, position))
    asked = slot.question
    sitting.save(db(), run, slot, asked, read_answer(asked), draft=draft)
    if _is_scripts_draft():
        return _clock_state(run)
    onward = position if draft else position + 1
    response = see_other(exam_address(run, onward))
    if DIRECT in request.headers and onward <= run.length:
        return OnceCommitted(response, lambda: _show(run, onward))
    return response


@blueprint.get("/overview")
def overview(token: str) -> Response:
    run = access.own_run(token, exam=True)
    if run.assignment is None:
        return redirect_to(".resume", token=token)
    return _stopped(run) or Page("exam/overview.html", run=run, items=sitting.items_done(db(), run))


@blueprint.use_case("/overview", own_work=True)
def hand_in(token: str) -> Response:
    run = access.own_run(token, exam=True)
    clock.hand_in(run)
    if run.assignment is None:
        return redirect_to("review.index", token=token)
    flash(_("Your exam is handed in."))
    return redirect_to("my_class.index")


@blueprint.get("/clock")
def clock_state(token: str) -> dict[str, object]:
    """Tell an open page of a pause, of extra time, or that its attempt is reopened."""
    return _clock_state(access.own_run(token, exam=None))


def _clock_state(run: Run) -> dict[str, object]:
    return {"running": clock.is_running(run), "paused": clock.is_paused(run), "seconds": clock.seconds_left(run)}


def _stopped(run: Run) -> Response | None:
    """What stands in place of the questions while the clock is not running."""
    if clock.is_running(run):
        return None
    if run.assignment is None:
        return redirect_to("review.index", token=run.token)
    saved = len(sitting.answered(db(), run))
    # Not a `Page`: it says itself why an answer was refused.
    return make_response(render_template("exam/stopped.html", run=run, paused=clock.is_paused(run), saved=saved))


def _show(run: Run, position: int) -> Response:
    """Draw a position if it is open. Every exam question is drawn through here."""
    if stopped := _stopped(run):
        return stopped
    slot = access.slot(run, position)
    if position > run.length or sitting.is_closed(db(), run, slot):
        return see_other(exam_address(run, slot.span[-1] + 1))
    if not sitting.is_on_screen(run, slot):
        with own_transaction():
            if clock.is_running(run):
                sitting.turn_to(run, slot)
    if slot.item.whole:
        return see_other(box_address(run, slot.span[0]))
    return render_question(
        "exam/question.html",
        slot.question,
        selected=slot.answer.given if slot.answer else None,
        confirming=True,
        shared_as=(slot.item_id, slot.step),
        run=run,
        class_of_page=finding.class_code_row(db(), run),
        position=position,
        address=exam_address(run, position),
        saved=slot.answer is not None,
        back_url=f"{exam_address(run, position - 1)}?back=1" if position > 1 else None,
        skip_url=exam_address(run, position + 1),
    )
