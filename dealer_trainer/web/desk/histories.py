"""Hand histories at the desk: listing a file's hands, stepping through one, and dealing it as a drill."""

from collections.abc import Sequence
from dataclasses import replace

from flask import Response, flash, request, url_for

from ...drills.hands.whole_hand import recorded_hand
from ...drills.selection import Selection
from ...drills.words.errors import explain_error
from ...formats import phh
from ...formats.rulebooks import rulebook_data
from ...formats.text import decode, read_toml
from ...formats.written_hands import WrittenHand
from ...school.runs.modes import WHOLE_HAND
from ...school.runs.starting import NewRun
from ...school.storage.tables import Item, RunSettings
from ...school.storage.transactions import unlocked
from ..forms import FormBlueprint, Page, redirect_to, shown_again_on
from ..request import _, access, db, download, rng, translator
from ..room.visitors_room import rulebooks, usual_room
from ..table.replay_page import render_replay
from ..table.starting import open_run, start_run
from . import hand_addresses
from .adding_to_sets import AddToSetForm, add_to_set, for_instructors
from .forms import HandRulesForm, HistoryForm

blueprint = FormBlueprint("histories", __name__, url_prefix="/desk")
blueprint.before_request(access.desk)

MOST_LISTED = 200
EXAMPLE = """\
variant = "F7S"
antes = [1, 1]
bring_in = 3
small_bet = 10
big_bet = 20
starting_stacks = [200, 200]
actions = [
  "d dh p1 AhKd3c", "d dh p2 9s9dQh",
  "p1 pb", "p2 cbr 10", "p1 f",
]"""


def _page(hands: Sequence[tuple[str, phh.Replay, str]] = ()) -> Page:
    form = HistoryForm(rules=rulebooks().get(request.args.get("rules", "")))
    return Page("desk/hands.html", form=form, hands=hands, example=EXAMPLE)


@blueprint.get("/hands")
@shown_again_on(_page)
def index() -> Page:
    if not (upload := request.args.get("upload")):
        return _page()
    rules = HandRulesForm().read().rules
    listed = []
    for number, (name, text) in enumerate(hand_addresses.kept_texts(upload), 1):
        played = phh.replay(read_toml(text), rules.data)
        address = url_for(".hand", upload=upload, number=number, rules=rules.text or None)
        # A long hand's moments take megabytes, and the list shows only its table.
        listed.append((name, replace(played, moments=played.moments[:1]), address))
    return _page(listed)


@blueprint.use_case("/hands", _page, HistoryForm, own_work=True)
def open_file() -> Response:
    form = HistoryForm().read()
    hands = list[tuple[str, WrittenHand]]()
    with unlocked(db()):
        if form.file.data is not None:
            hands += phh.written_hands(decode(form.file.data)).items()
        if form.text.data.strip() or not hands:
            pasted = phh.written_hands(decode(form.text.data.encode(errors="replace")))
            hands += [(_("%(name)s, pasted", name=name) if hands else name, one) for name, one in pasted.items()]
        if len(hands) == 1:
            _playable(phh.replay(hands[0][1].fields, form.rules.data))
    if len(hands) > MOST_LISTED:
        flash(_("Only the first %(count)s hands are listed.", count=MOST_LISTED))
    where = hand_addresses.address_of(hands[:MOST_LISTED])
    return redirect_to(".hand" if len(hands) == 1 else ".index", **where, rules=form.rules.text or None)


@blueprint.get("/hand")
def hand() -> Page:
    played = _played()
    here = {name: request.args.get(name) or None for name in ("hand", "upload", "number", "rules")}
    listed = {"upload": here["upload"], "_anchor": f"hand-{here['number']}"} if here["number"] else {}
    return render_replay(
        "desk/history.html",
        played.moments,
        usual_room().chips,
        file=url_for(".file", **here),  # type: ignore[arg-type]
        leave=url_for(".index", rules=here["rules"], **listed),  # type: ignore[arg-type]
        names=phh.player_names(hand_addresses.asked_for().fields),
        played=played,
        adding=for_instructors(AddToSetForm),
    )


@blueprint.get("/hand/phh")
def file() -> Response:
    """Send the hand back as it came, with a note of any fault."""
    played = _played()
    written = hand_addresses.asked_for()
    if rules := HandRulesForm().read().rules.data:
        written = written.with_field("_rules", rulebook_data(rules))
    notes = [explain_error(remark, translator()) for remark in played.remarks]
    if played.error:
        cause = explain_error(played.error, translator())
        notes.append(_("Error in action %(place)s: %(error)s", place=played.place, error=cause))
    text = written.as_file()
    # A file that was downloaded from here has its notes already.
    text = phh.comments(note for note in notes if phh.comments([note]) not in text) + text
    return download(text.encode(), f"{played.moments[0].table.game.id}-hand", "phh")


@blueprint.use_case("/hand", hand)
def use_hand() -> Response:
    """Deal a hand as a drill, or add it to a set. A faulty hand is used up to its fault."""
    room = usual_room()
    with unlocked(db()):
        played = _played().moments[-1]
        item = Item.of_hand(recorded_hand(played, rng(), room))
    if "set" in request.form:
        return add_to_set(AddToSetForm().read(), [item])
    settings = RunSettings(Selection(room.dealing(played.table)))
    return open_run(start_run(lambda: NewRun(WHOLE_HAND, [item], settings)))


def _played() -> phh.Replay:
    return _playable(phh.replay(hand_addresses.asked_for().fields, HandRulesForm().read().rules.data))


def _playable(played: phh.Replay) -> phh.Replay:
    if played.error and not played.moments:
        raise played.error
    return played
