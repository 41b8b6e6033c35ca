"""Dealing a whole hand, the audition, and replaying any hand that has been answered."""

from flask import Blueprint, abort, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from ...drills.playback import PACE_NAMES
from ...drills.selection import Selection
from ...drills.whole_hand import HAND_KINDS
from ...engine.hand import Hand
from ...engine.play import history
from ...i18n import N_
from ...school.assignments.terms import is_over
from ...school.runs import starting as rounds
from ...school.runs import whole_hands as hand_rounds
from ...school.runs.whole_hands import AUDITION_LENGTHS, AUDITION_PASS_MARK, HandChoice
from ...school.storage import items
from ...school.storage.tables import Round, StoredAnswer
from ..core import access
from ..core.context import db, rng, visitor, visitor_or_new_guest
from ..core.forms import form_on, read_choice, redirect_to
from ..core.language import words
from ..core.replay_page import phh_download, render_replay
from ..core.rulebooks import read_rulebook_choice, usual_selection

blueprint = Blueprint("hands", __name__)


@blueprint.get("/<any(deal, audition):mode>")
def choose(mode: str) -> str:
    return render_template(
        "practice/choose_hands.html",
        mode=mode,
        usual=usual_selection(),
        pace=session.get("pace", "normal"),
        paces=PACE_NAMES,
        wishes=HAND_KINDS,
        lengths=AUDITION_LENGTHS,
        pass_mark=AUDITION_PASS_MARK,
    )


@blueprint.post("/<any(deal, audition):mode>")
@form_on(choose)
def start(mode: str) -> ResponseReturnValue:
    _ = words()
    selection = Selection(games=tuple(dict.fromkeys(request.form.getlist("game"))), rules=read_rulebook_choice())
    pace = session["pace"] = read_choice("pace", PACE_NAMES, _("Pace"))
    if mode == "audition":
        count = int(read_choice("hands", AUDITION_LENGTHS, _("Hands")))
        started = hand_rounds.audition(db(), visitor_or_new_guest(), HandChoice(selection, pace), count, rng())
        return redirect_to("exam.resume", token=started.token)
    choice = HandChoice(selection, pace, read_choice("wish", HAND_KINDS, _("Hand")))
    started = hand_rounds.deal_one(db(), visitor_or_new_guest(), choice, rng())
    return redirect_to("practice.question", token=started.token, position=1)


@blueprint.get("/hands/<token>/<int:position>")
def replay(token: str, position: int) -> str:
    round_, hand = _answered_hand(token, position)
    return render_replay(
        "table/replay.html",
        history(hand),
        lambda at: url_for(".replay", token=token, position=position, at=at),
        file=url_for(".file", token=token, position=position),
        leave=url_for("review.index" if round_.exam or round_.assignment_id else "practice.summary", token=token),
    )


@blueprint.get("/hands/<token>/<int:position>/phh")
def file(token: str, position: int) -> ResponseReturnValue:
    return phh_download(_answered_hand(token, position)[1])


def _answered_hand(token: str, position: int) -> tuple[Round, Hand]:
    """A replay shows every ruling and its file every card, so they wait until the hand has been answered."""
    found, person = rounds.find_round(db(), token), visitor()
    if found and person and found.person_id == person.id and not found.exam:
        slot = access.slot(found, position)
        if not is_over(found) and not db().get(StoredAnswer, (found.id, rounds.item_span(slot)[-1])):
            abort(403, N_("Finish the hand first."))
    else:
        found = access.reviewable(token)
    return found, items.hand_in(access.slot(found, position).item)
