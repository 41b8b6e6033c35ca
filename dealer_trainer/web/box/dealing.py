"""A hand in the box: its page, and a move made on it. No reply holds a hidden card, a key, or a mark on an error."""

from typing import cast, get_args

from flask import Response, abort, request

from ...drills.hands.turn import Move, MoveName
from ...errors import Refusal
from ...i18n import N_
from ...school.progress import lesson_places
from ...school.runs import box
from ...school.runs.modes import mode_of
from ...school.storage.tables import Run, Slot
from ..forms import FormBlueprint, OnceCommitted, Outcome, see_other
from ..forms.use_cases import DIRECT
from ..request import access, db
from ..table.question_page import sent_entries, time_on_screen
from ..table.starting import box_address
from ..templating import run_address
from .pages import box_page

blueprint = FormBlueprint("box", __name__, url_prefix="/box/<token>/<int:position>")


@blueprint.get("")
def page(token: str, position: int) -> Response:
    run, first = _hand(token, position)
    hand = box.hand_at(db(), run, first)
    # A finished hand can still be looked at, so that its last push is seen.
    is_open = hand in db() if hand.finished else box.may_be_dealt(db(), run, first)
    return box_page(run, first, hand) if is_open else see_other(run_address(run))


@blueprint.use_case("", page, own_work=True)
def move(token: str, position: int) -> Outcome:
    run, first = _hand(token, position)
    hand, made = box.hand_at(db(), run, first), _read_move(first)
    may_move = made.name == "go-on" and hand in db() if hand.finished else box.may_be_dealt(db(), run, first)
    turn = hand.place.turn
    # A move from an older page, or sent twice, changes nothing.
    is_current = request.form.get("turn", type=int) == turn
    if may_move and is_current and (made.name != "hint" or mode_of(run).helps):
        was_finished = hand.finished
        box.make_move(db(), run, first, hand, made, time_on_screen())
        if hand.finished and not was_finished:
            lesson_places.finish_hand(db(), run)
    response = see_other(box_address(run, first.position))
    if DIRECT not in request.headers:
        return response
    if may_move and is_current and hand.place.turn == turn:
        return "", 204
    return OnceCommitted(response, lambda: page(token, position))


def _hand(token: str, position: int) -> tuple[Run, Slot]:
    """The visitor's run, and the first slot of its whole hand at this position."""
    run = access.own_run(token, exam=None)
    slot = access.slot(run, position)
    if not slot.item.whole or slot.step:
        abort(404, N_("This round has no such hand."))
    return run, slot


def _read_move(first: Slot) -> Move:
    """Read the move that was sent, such as `deal` or `seat:3`. A question's own controls send none, and so answer."""
    name, _colon, number = request.form.get("move", "answer").partition(":")
    about = int(number) if number.isascii() and number.isdigit() and len(number) < 3 else -1
    seats = len(box.timeline_of(first.item).stretches[0].moments[0].hand.players)
    if name not in get_args(MoveName) or (name == "seat" and not 1 <= about <= seats):
        raise Refusal(N_("That is not a move at this table."))
    return Move(cast(MoveName, name), request.form.get("moment", 0, type=int), about, sent_entries())
