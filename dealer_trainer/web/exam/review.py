"""An attempt opened again on the table: by its trainee once results are out, or by an instructor."""

from flask import Response, flash, url_for

from ...drills.hints import Help
from ...school.assignments import amendments, terms
from ...school.reports.heat_map import heat_map
from ...school.runs import clock, marks, scorecards
from ...school.storage.tables import Run, Slot
from ...school.storage.texts import LONGEST_NOTE
from ..forms import Form, FormBlueprint, Page, Refusal, redirect_to
from ..forms.fields import Choice, Number, Option, Text
from ..request import N_, _, access, db
from ..table.question_page import render_question
from ..table.so_far import after_run

blueprint = FormBlueprint("review", __name__, url_prefix="/attempts/<token>")


class OverrideForm(Form):
    note = Text(
        N_("Note"), N_("The trainee sees it with their results."), required=True, render_kw={"maxlength": LONGEST_NOTE}
    )
    mark = Choice(
        N_("Mark"),
        lambda: {"right": Option(True, _("Mark right")), "wrong": Option(False, _("Mark wrong"))},
        required=True,
    )
    # Which answer the instructor was looking at.
    seen = Text()


class ReopenForm(Form):
    minutes = Number(N_("Minutes"), 1, terms.MOST_MINUTES, default=10)


@blueprint.get("")
def index(token: str) -> Page:
    run = access.reviewable(token)
    attempt = marks.result(db(), run)
    marked = marks.marks_in(db(), run)
    return Page(
        "exam/review.html" if run.assignment else "box/scorecard.html",
        run=run,
        result=attempt,
        marks=marked,
        card=scorecards.scorecard(db(), run, marked),
        tallies=heat_map(db(), Run.id == run.id).whole,
        amendments=amendments.amendments_to(db(), run),
        reopening=ReopenForm() if amendments.can_reopen(attempt) else None,
        after=None if run.assignment else after_run(run),
    )


@blueprint.get("/<int:position>")
def question(token: str, position: int) -> Page:
    run = access.reviewable(token)
    slot = access.slot(run, position)
    notes = [one for one in amendments.amendments_to(db(), run) if one.position == position]
    return render_question(
        "exam/review_question.html",
        slot.question,
        given=slot.answer.given if slot.answer else None,
        solved=slot.answer is None,
        helped=Help(slot.help),
        run=run,
        mark=marks.marks_in(db(), run)[position - 1],
        replay=url_for("hands.replay", token=token, position=position),
        amendment=notes[-1] if slot.override is not None and notes else None,
        form=OverrideForm(),
        seen=_answer_stamp(slot),
    )


@blueprint.use_case("/<int:position>", question, OverrideForm)
def override(token: str, position: int) -> Response:
    slot = access.slot(access.pupils_attempt(token), position)
    form = OverrideForm().read()
    if form.seen.data not in ("", _answer_stamp(slot)):
        raise Refusal(N_("The trainee has changed this answer since you opened it. Look at it again."))
    amendments.override(db(), slot, form.mark.data, form.note.data, access.instructor())
    flash(_("The mark is changed. The original is kept."))
    return redirect_to(".index", token=token)


@blueprint.use_case("/reopen", index, ReopenForm)
def reopen(token: str) -> Response:
    attempt = access.pupils_attempt(token)
    amendments.reopen(db(), attempt, ReopenForm().read().minutes.data, access.instructor())
    if clock.is_paused(attempt):
        flash(_("The attempt is open again. Its clock starts when you resume the exam."))
    else:
        flash(_("The attempt is open again, and its clock is running."))
    return redirect_to(".index", token=token)


def _answer_stamp(slot: Slot) -> str:
    return slot.answer.answered_at.isoformat() if slot.answer else "blank"
