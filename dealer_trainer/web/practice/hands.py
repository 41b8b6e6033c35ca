"""Dealing a whole hand, the audition, and replaying any hand that has been answered."""

from flask import Response, abort, url_for

from ...drills.hands.playback import PACES, ending
from ...school.runs import clock, finding, slots, starting
from ...school.runs.modes import AUDITION, mode_of
from ...school.storage.tables import Item, Run
from ..forms import FormBlueprint, Page, see_other
from ..request import N_, access, context, db, rng, translator, visitor
from ..table.hand_files import item_download
from ..table.question_page import Playback
from ..table.replay_page import render_item_replay
from ..templating import run_address
from .forms import AuditionForm, WholeHandForm
from .starting import open_run, start_run

blueprint = FormBlueprint("hands", __name__)


@blueprint.get("/deal")
def choose_hand() -> Page:
    return Page("practice/choose_hand.html", form=WholeHandForm())


@blueprint.use_case("/deal", choose_hand, WholeHandForm, own_work=True)
def start_hand() -> Response:
    form = WholeHandForm().read()
    settings = form.keep_settings(form.hand_kind.data)
    return open_run(start_run(lambda: starting.deal_whole_hand(settings, rng())))


@blueprint.get("/audition")
def choose_audition() -> Page:
    person = visitor()
    last = finding.latest(db(), person, AUDITION) if person else None
    return Page("practice/choose_audition.html", form=AuditionForm(), pass_mark=AUDITION.PASS_MARK, last=last)


@blueprint.use_case("/audition", choose_audition, AuditionForm, own_work=True)
def start_audition() -> Response:
    form = AuditionForm().read()
    settings = form.keep_settings()
    return open_run(start_run(lambda: starting.deal_audition(settings, form.hands.data, rng())))


@blueprint.get("/hands/<token>/<int:position>")
def replay(token: str, position: int) -> Page:
    run, item = _answered_item(token, position)
    leave = url_for("practice.summary" if mode_of(run).pass_mark(run) is None else "review.index", token=token)
    return render_item_replay(item, url_for(".file", token=token, position=position), leave)


@blueprint.get("/hands/<token>/<int:position>/end")
def end(token: str, position: int) -> Response:
    """Play a hand out, once its last decision is made."""
    run = access.own_run(token, exam=None)
    slot = access.slot(run, access.slot(run, position).span[-1])
    if not slot.answer or slot.answer.draft or not slots.has_ending(run, slot):
        return see_other(run_address(run))
    item = slot.item
    frames = ending(item.hand, slot.question.actions_played, slot.question.room.chips, translator())
    return Page(
        "practice/ending.html",
        playback=Playback(frames, PACES[slots.pace_of(run)]),
        raked=slots.is_raked(slot),
        onward=run_address(run),
        last=slot.position == run.length,
    )


@blueprint.get("/hands/<token>/<int:position>/phh")
def file(token: str, position: int) -> Response:
    return item_download(_answered_item(token, position)[1])


def _answered_item(token: str, position: int) -> tuple[Run, Item]:
    """A slot's item, once it has been answered: a replay shows every ruling, and its file every card."""
    run = finding.own_run(db(), token, context.sign_in_token() or "")
    if run is None or not mode_of(run).feedback_at_once:
        run = access.reviewable(token)
    elif not clock.is_over(run) and not access.slot(run, access.slot(run, position).span[-1]).answer:
        abort(403, N_("Finish the hand first."))
    return run, access.slot(run, position).item
