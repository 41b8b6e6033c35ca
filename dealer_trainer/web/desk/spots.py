"""Rulings on a spot that is typed in: who starts, the last card, or a split."""

from collections.abc import Sequence
from contextlib import suppress

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...drills.desk import rule_on
from ...drills.hands.whole_hand import met
from ...drills.question import Question
from ...drills.words.names import GAME_NAMES, SUIT_NAMES
from ...engine.cards import DECK
from ...engine.hand import Hand
from ...errors import Refusal
from ...i18n import N_
from ...school.storage.tables import Item
from ...school.storage.transactions import unlocked
from ..forms.use_cases import Refused, redirect_to, shown_again_on, use_case
from ..request import access
from ..request.context import db
from ..request.language import CHOICES, translator
from ..room.rulebooks import rulebooks
from ..room.visitors_room import usual_room
from ..table.hand_files import phh_download
from .adding_to_sets import add_to_set, add_to_set_form
from .forms import SEATS, SPOT_FORMS, SpotForm
from .opening_hours import keep_hours

blueprint = Blueprint("desk", __name__, url_prefix="/desk")
blueprint.before_request(keep_hours)

_SPOT = '<any(starts, "last-card", split):spot>'


@blueprint.get("")
def index() -> ResponseReturnValue:
    return redirect_to(".spot", spot="starts")


def _page(spot: str, form: SpotForm, questions: Sequence[Question] = (), refused: Refused | None = None) -> str:
    made_up = []
    with suppress(Refusal):
        made_up = form.made_up(form.made_legal(form.hand())) if questions else []
    return render_template(
        f"desk/{spot}.html",
        spot=spot,
        form=form,
        rulings=[rule_on(question, translator()) for question in questions],
        seats=SEATS,
        deck=DECK,
        suit_names=SUIT_NAMES,
        made_up=made_up,
        adding=add_to_set_form() if made_up else None,
        refused=refused,
    )


def _refused(spot: str, refused: Refused) -> str:
    return _page(spot, _form(spot).shown(refused), refused=refused)


@blueprint.get(f"/{_SPOT}")
@shown_again_on(_refused, SpotForm)
def spot(spot: str) -> ResponseReturnValue:
    form = _form(spot)
    if not request.args.keys() - {"game", "rules", *CHOICES}:
        return _page(spot, form)
    return _page(spot, form, _questions(spot, form.read().hand()))


@blueprint.get(f"/{_SPOT}/phh")
def spot_file(spot: str) -> ResponseReturnValue:
    form = _form(spot).read()
    legal = form.made_legal(form.hand())
    return phh_download(legal, form.made_up(legal))


@blueprint.post(f"/{_SPOT}")
@use_case()
def add_spot(spot: str) -> ResponseReturnValue:
    access.instructor()
    form = _form(spot).read()
    with unlocked(db()):
        legal = form.made_legal(form.hand())
        settled = [one for one in _questions(spot, legal) if not one.unsettled]
    if not settled:
        raise Refusal(N_("The books leave this point open, so it cannot be graded."))
    return add_to_set([Item.of(question) for question in settled])


def _form(spot: str) -> SpotForm:
    """A spot's form, as the visitor's room would fill it in, but with the book and game chosen on another tab."""
    form = SPOT_FORMS[spot]
    room = usual_room()
    games = [game for game in (form.usual_game, *room.games) if game in room.games and form.can_rule_on(game)]
    game = request.args["game"] if request.args.get("game") in GAME_NAMES else [*games, form.usual_game][0]
    chips = {stakes.chip for stakes in room.stakes}
    rules = rulebooks().get(request.args.get("rules", ""), room.rules)
    return form(rules=rules, game=game, chip=chips.pop() if len(chips) == 1 else None)


def _questions(spot: str, hand: Hand) -> list[Question]:
    room = usual_room()
    return [met(skill, one, room) for skill in SPOT_FORMS[spot].skills for one in skill.situations(hand)[:1]]
