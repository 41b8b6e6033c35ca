"""Hand histories at the desk: stepping through a PHH hand, and dealing it as a drill."""

import base64
import zlib

import tomli_w
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...drills.selection import Selection
from ...drills.whole_hand import recorded_hand
from ...drills.words.errors import explain_error
from ...engine.errors import CodedError
from ...errors import Refusal
from ...formats import phh
from ...formats.text import decode, read_toml
from ...i18n import N_
from ...school.runs.modes import WHOLE_HAND
from ...school.runs.starting import NewRun
from ...school.storage.tables import Item, RunSettings
from ...school.storage.transactions import unlocked
from ..core.context import db, rng
from ..core.language import translator
from ..core.replay_page import phh_download, render_replay
from ..core.use_cases import shown_again_on, use_case
from ..practice.starting import open_run, start_run, usual_pace
from .adding_to_sets import add_to_set, add_to_set_form
from .forms import HandRulesForm, HistoryForm
from .opening_hours import keep_hours

blueprint = Blueprint("histories", __name__, url_prefix="/desk")
blueprint.before_request(keep_hours)

MOST_LISTED = 200
LONGEST_HAND = 50_000
_FIELDS = ("variant", "antes", "bring_in", "small_bet", "big_bet", "starting_stacks", "actions", "_rules", "_chip")


@blueprint.get("/hands")
def index() -> str:
    return render_template("desk/hands.html", form=HistoryForm().shown(), hands=[])


@blueprint.post("/hands")
@shown_again_on(index)
def open_file() -> ResponseReturnValue:
    form, _ = HistoryForm().read(), translator()
    hands = phh.split_hands(
        decode(form.text.data.encode(errors="replace") if form.file.data is None else form.file.data)
    )
    if len(hands) > MOST_LISTED:
        flash(_("Only the first %(count)s hands are listed.", count=MOST_LISTED))
    listed = []
    for name, fields in list(hands.items())[:MOST_LISTED]:
        played = phh.replay(fields, form.rules.data)
        if played.error and not played.moments and len(hands) == 1:
            raise played.error
        address = url_for(".hand", hand=_pack(fields), rules=form.rules.text or None) if played.moments else None
        table = played.moments[0].table if played.moments else None
        listed.append((name, table, address, played.error and explain_error(played.error, _)))
    if len(listed) == 1:
        return redirect(listed[0][2] or "", 303)
    return render_template("desk/hands.html", form=form, hands=listed)


@blueprint.get("/hand")
def hand() -> str:
    played, packed, rules = _played(), request.args.get("hand"), request.args.get("rules") or None
    return render_replay(
        "desk/history.html",
        played.moments,
        lambda at: url_for(".hand", at=at, hand=packed, rules=rules),
        file=url_for(".file", hand=packed, rules=rules),
        leave=url_for(".index"),
        fault=played.error and explain_error(played.error, translator()),
        place=played.place,
        adding=add_to_set_form(),
    )


@blueprint.get("/hand/phh")
def file() -> ResponseReturnValue:
    return phh_download(_played().moments[-1])


@blueprint.post("/hand")
@use_case()
def use_hand() -> ResponseReturnValue:
    """Deal a hand as a drill, or add it to a set. A faulty hand is used up to its fault."""
    with unlocked(db()):
        played = _played().moments[-1]
        item = Item.of_hand(recorded_hand(played, rng()))
    if "set" in request.form:
        return add_to_set([item])
    settings = RunSettings(Selection(games=(played.table.game.id,), rules=played.table.rules), usual_pace())
    return open_run(start_run(lambda: NewRun(WHOLE_HAND, [item], settings)))


def _played() -> phh.Replay:
    played = phh.replay(_unpack(request.values.get("hand", "")), HandRulesForm().read().rules.data)
    if played.error and not played.moments:
        raise played.error
    return played


def _pack(fields: phh.Fields) -> str:
    """Squeeze a hand into an address, so that nothing need be stored to step through it."""
    text = tomli_w.dumps({name: fields[name] for name in _FIELDS if name in fields}).encode()
    if len(text) > LONGEST_HAND:
        raise Refusal(N_("A hand may be at most %(most)s characters long here."), most=LONGEST_HAND)
    return base64.urlsafe_b64encode(zlib.compress(text)).decode()


def _unpack(packed: str) -> phh.Fields:
    try:
        return read_toml(zlib.decompressobj().decompress(base64.urlsafe_b64decode(packed), LONGEST_HAND).decode())
    except (ValueError, zlib.error, CodedError) as error:
        raise Refusal(N_("This link does not hold a whole hand. Paste or upload the hand again.")) from error
