"""Sitting down in the box, and replaying any hand that has been answered."""

from flask import Response, abort, request, url_for

from ...drills.feedback import feedback, of_a_move
from ...drills.selection import Selection
from ...school.runs import box, clock, finding, sitting, starting
from ...school.runs.modes import AUDITION, WHOLE_HAND, Mode, mode_of
from ...school.sets.dealing import MIX
from ...school.storage.tables import Run, RunSettings, Slot
from ..forms import FormBlueprint, Page
from ..request import N_, access, context, db, language, rng, translator, visitor
from ..room.visitors_room import usual_selection
from ..table.hand_files import item_download
from ..table.replay_page import Miss, render_item_replay
from ..table.starting import open_run, start_run
from .forms import AuditionForm, BoxForm

blueprint = FormBlueprint("hands", __name__)


@blueprint.get("/deal")
def options() -> Page:
    return Page("box/options.html", form=BoxForm())


@blueprint.use_case("/deal", options, BoxForm, own_work=True)
def start_chosen() -> Response:
    form = BoxForm().read()
    seated = _sit_down(form.way.data, form.settings(form.hand_kind.data), form.hands.data)
    return language.keep(seated, "pace", form.pace.data)


@blueprint.get("/audition")
def audition() -> Page:
    person = visitor()
    last = finding.latest(db(), person, AUDITION) if person else None
    return Page("box/audition.html", form=AuditionForm(), standard=AUDITION, last=last)


@blueprint.use_case("/audition", audition, AuditionForm, own_work=True)
def start_audition() -> Response:
    form = AuditionForm().read()
    seated = _sit_down(AUDITION, form.settings(), form.hands.data)
    return language.keep(seated, "pace", form.pace.data)


@blueprint.use_case("/box", options, own_work=True)
def start() -> Response:
    """Coached hands in the visitor's own room, with nothing to choose. A newcomer is first guided through one."""
    person, room = visitor(), usual_selection().room
    if person and box.experience_of(db(), person).dealt_a_hand:
        return _sit_down(WHOLE_HAND, RunSettings(Selection(room), MIX), starting.HAND_COUNTS[0])
    return open_run(start_run(lambda: starting.deal_first_hand(room, rng())))


@blueprint.get("/hands/<token>/<int:position>")
def replay(token: str, position: int) -> Page:
    run, slot = _answered_slot(token, position)
    leave = url_for("practice.summary" if mode_of(run).pass_mark(run) is None else "review.index", token=token)
    file = url_for(".file", token=token, position=position)
    return render_item_replay(slot.item, file, leave, _miss(run, slot))


@blueprint.get("/hands/<token>/<int:position>/phh")
def file(token: str, position: int) -> Response:
    return item_download(_answered_slot(token, position)[1].item)


def _sit_down(way: Mode, settings: RunSettings, hands: int) -> Response:
    return open_run(start_run(lambda: starting.deal_hands(way, settings, hands, rng())))


def _answered_slot(token: str, position: int) -> tuple[Run, Slot]:
    """A slot, once its item has been answered: a replay shows every ruling, and its file every card."""
    run = finding.own_run(db(), token, context.sign_in_token() or "")
    if run is None or not mode_of(run).feedback_at_once:
        run = access.reviewable(token)
    slot = access.slot(run, position)
    if not clock.is_over(run) and mode_of(run).feedback_at_once and not _is_done(run, slot):
        abort(403, N_("Finish the hand first."))
    return run, slot


def _is_done(run: Run, slot: Slot) -> bool:
    if slot.position > run.length:
        # A slip's question holds the hole cards of the hand that it was made in.
        return all(hand.finished for hand in box.hands_in(db(), run) if slot.position in hand.slips)
    return sitting.is_closed(db(), run, slot) if slot.item.whole else slot.answer is not None


def _miss(run: Run, slot: Slot) -> Miss | None:
    """The miss that the address asks to have shown at its moment, if it is one of this hand's."""
    position = request.args.get("miss", 0, type=int)
    slips = [slip for hand in box.hands_in(db(), run) if hand.position in slot.span for slip in hand.slips]
    missed = access.slot(run, position) if position in (*slot.span, *slips) else None
    if not missed or not missed.answer or not missed.question.hand:
        return None
    question, _ = missed.question, translator()
    told = of_a_move(feedback(question, missed.answer.given, _), missed.what_was_done(_))
    heading = missed.what_happened(_) if told.did else question.prompt(_)
    return Miss(question.actions_played, heading, question.view(_), told)
