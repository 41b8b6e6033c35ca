"""The ruling desk: for what happened last night, and what was right."""

from flask import Blueprint, abort, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from ...drills.dealing.spots import with_betting
from ...drills.desk import rule_on
from ...drills.question import Question
from ...drills.selection import Selection
from ...drills.skills import SKILLS
from ...drills.whole_hand import met, recorded_hand
from ...drills.words.errors import explain_error
from ...drills.words.names import STREET_NAMES, SUIT_NAMES
from ...engine.cards import DECK
from ...engine.errors import CodedError
from ...engine.hand import Hand
from ...engine.rulebooks import Rulebook
from ...errors import Refusal
from ...formats import phh
from ...formats.text import decode
from ...i18n import N_
from ...school.assignments import desk_hours
from ...school.runs import whole_hands as hand_rounds
from ...school.sets import drill_sets as sets
from ...school.storage import items
from ...school.storage.tables import DrillSet, Entry
from ..core import access
from ..core.context import db, rng, visitor, visitor_or_new_guest
from ..core.forms import field, form_on, read_choice, read_upload, redirect_to
from ..core.language import words
from ..core.replay_page import phh_download, render_replay
from ..core.rulebooks import read_rulebook_choice, usual_selection
from .forms import SEATS, SPOTS, pack, unpack

blueprint = Blueprint("desk", __name__, url_prefix="/desk")

MOST_LISTED = 200
_SPOT = '<any(starts, "last-card", split):spot>'


@blueprint.before_request
def keep_hours() -> None:
    if reason := desk_hours.why_closed(db(), visitor()):
        abort(403, reason)


@blueprint.get("")
def index() -> ResponseReturnValue:
    return redirect_to(".spot", spot="starts")


@blueprint.get(f"/{_SPOT}")
def spot(spot: str) -> ResponseReturnValue:
    """The form is a GET, so that a ruling has an address to share."""
    g.echo, rulings = True, []
    try:
        if request.args.get("game"):
            rulings = [rule_on(question, words()) for question in _questions(spot, SPOTS[spot][0]())]
    except (Refusal, CodedError) as refusal:
        g.refusal = explain_error(refusal, words())
    page = render_template(
        f"desk/{spot}.html",
        spot=spot,
        rulings=rulings,
        seats=SEATS,
        usual=usual_selection(),
        deck=DECK,
        suit_names=SUIT_NAMES,
        street_names=STREET_NAMES,
        sets=_open_sets(),
        legal=bool(rulings) and _has_legal_hand(spot),
    )
    return page, 422 if "refusal" in g else 200


@blueprint.get(f"/{_SPOT}/phh")
def spot_file(spot: str) -> ResponseReturnValue:
    return phh_download(_legal_spot(spot))


@blueprint.post(f"/{_SPOT}")
def add_spot(spot: str) -> ResponseReturnValue:
    access.instructor()
    settled = [one for one in _questions(spot, _legal_spot(spot)) if not one.skill.unsettled(one.situation)]
    if not settled:
        raise Refusal(N_("The books leave this point open, so it cannot be graded."))
    return _add([sets.picked(items.new_item([question])) for question in settled], settled[0].situation.hand)


@blueprint.get("/hands")
def history_form() -> str:
    return render_template("desk/hands.html", spot="hands", hands=[])


@blueprint.post("/hands")
@form_on(history_form)
def open_history() -> ResponseReturnValue:
    text = decode(read_upload() if request.files.get("file") else field("text").encode(errors="replace"))
    rules, hands = _chosen_rules(), phh.split_hands(text)
    if len(hands) > MOST_LISTED:
        flash(words()(N_("Only the first %(count)s hands are listed."), count=MOST_LISTED))
    listed = []
    for name, fields in list(hands.items())[:MOST_LISTED]:
        played = phh.replay(fields, rules)
        if played.error and not played.moments and len(hands) == 1:
            raise played.error
        address = url_for(".history", hand=pack(fields), rules=field("rules") or None) if played.moments else None
        table = played.moments[0].table if played.moments else None
        listed.append((name, table, address, played.error and explain_error(played.error, words())))
    if len(listed) == 1:
        return redirect(listed[0][2] or "", 303)
    return render_template("desk/hands.html", spot="hands", hands=listed)


@blueprint.get("/hand")
def history() -> str:
    played, hand, rules = _played(), field("hand"), field("rules") or None
    return render_replay(
        "desk/history.html",
        played.moments,
        lambda at: url_for(".history", at=at, hand=hand, rules=rules),
        file=url_for(".history_file", hand=hand, rules=rules),
        leave=url_for(".history_form"),
        fault=played.error and explain_error(played.error, words()),
        place=played.place,
        sets=_open_sets(),
    )


@blueprint.get("/hand/phh")
def history_file() -> ResponseReturnValue:
    return phh_download(_played().moments[-1])


@blueprint.post("/hand")
def use_history() -> ResponseReturnValue:
    """Deal it as a drill, or add it to a set. A faulty hand is used up to its fault."""
    hand = _played().moments[-1]
    whole = recorded_hand(hand, rng())
    if "set" in request.form:
        return _add([sets.picked(items.hand_item(whole))], hand)
    selection = Selection(games=(hand.table.game.id,), rules=hand.table.rules)
    choice = hand_rounds.HandChoice(selection, session.get("pace", "normal"))
    started = hand_rounds.practise(db(), visitor_or_new_guest(), whole, choice)
    return redirect_to("practice.question", token=started.token, position=1)


def _questions(spot: str, hand: Hand) -> list[Question]:
    return [met(skill, situation) for skill in SPOTS[spot][1] for situation in SKILLS[skill].situations(hand)[:1]]


def _legal_spot(spot: str) -> Hand:
    hand = SPOTS[spot][0]()
    return hand if hand.actions else with_betting(hand)


def _has_legal_hand(spot: str) -> bool:
    try:
        return bool(_legal_spot(spot))
    except Refusal:
        return False


def _chosen_rules() -> Rulebook | None:
    return read_rulebook_choice() if field("rules") else None


def _played() -> phh.Replay:
    played = phh.replay(unpack(field("hand")), _chosen_rules())
    if played.error and not played.moments:
        raise played.error
    return played


def _open_sets() -> dict[str, DrillSet] | None:
    """None for anyone but an instructor."""
    person = visitor()
    if person is None or person.role != "instructor":
        return None
    return {str(one.id): one for one, _size in sets.owned_by(db(), person) if not one.attempted}


def _add(entries: list[Entry], hand: Hand) -> ResponseReturnValue:
    owner, offered, _ = access.instructor(), _open_sets() or {}, words()
    chosen = offered.get(read_choice("set", ["new", *offered], _("Set")))
    drill_set = chosen or sets.create(db(), owner, _("From the ruling desk"), sets.Setup(hand.table.rules))
    sets.append(db(), drill_set, entries)
    flash(_.ngettext("%(num)s question added.", "%(num)s questions added.", len(entries)))
    return redirect_to("sets.index", set_id=drill_set.id)
