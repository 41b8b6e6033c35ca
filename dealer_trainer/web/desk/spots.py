"""Rulings on a spot that is typed in: who starts, the last card, or who wins."""

from collections.abc import Sequence
from contextlib import suppress

from flask import Response, request

from ...drills.desk import Typed, rule_on
from ...drills.question import Question, met
from ...drills.skills import HAND_SKILLS
from ...drills.words.names import GAME_NAMES, SUIT_NAMES
from ...drills.words.stakes import limits_sign
from ...engine import DECK, Hand
from ...school.storage.tables import Item
from ...school.storage.transactions import unlocked
from ..forms import FormBlueprint, Page, Refusal, shown_again_on
from ..request import N_, access, db, translator
from ..request.language import CHOICES
from ..room.visitors_room import rulebooks, usual_room
from ..table.hand_files import phh_download
from .adding_to_sets import add_to_set, add_to_set_form
from .forms import SEATS, SPOT_FORMS, SpotForm

blueprint = FormBlueprint("desk", __name__, url_prefix="/desk")
blueprint.before_request(access.desk)

_SPOT = '<any(starts, "last-card", split):spot>'


def _page(spot: str, form: SpotForm, questions: Sequence[Question] = ()) -> Page:
    made_up = []
    with suppress(Refusal):
        made_up = form.made_up(form.made_legal(form.hand())) if questions else []
    return Page(
        f"desk/{spot}.html",
        spot=spot,
        form=form,
        rulings=[rule_on(question, translator(), form.typed) for question in questions],
        notes=form.notes() if questions else [],
        limits_sign=limits_sign,
        Typed=Typed,
        seats=SEATS,
        deck=DECK,
        suit_names=SUIT_NAMES,
        made_up=made_up,
        adding=add_to_set_form() if made_up else None,
    )


def _blank(spot: str) -> Page:
    return _page(spot, _form(spot))


@blueprint.get(f"/{_SPOT}")
@shown_again_on(_blank, SpotForm)
def spot(spot: str) -> Response:
    if not request.args.keys() - {"game", "rules", *CHOICES}:
        return _blank(spot)
    form = _form(spot).read()
    return _page(spot, form, _questions(form, form.hand()))


@blueprint.get(f"/{_SPOT}/phh")
def spot_file(spot: str) -> Response:
    form = _form(spot).read()
    legal = form.made_legal(form.hand())
    return phh_download(legal, form.made_up(legal))


@blueprint.use_case(f"/{_SPOT}")
def add_spot(spot: str) -> Response:
    access.instructor()
    form = _form(spot).read()
    with unlocked(db()):
        legal = form.made_legal(form.hand())
        settled = [one for one in _questions(form, legal) if not one.unsettled]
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


def _questions(form: SpotForm, hand: Hand) -> list[Question]:
    room = usual_room()
    skills = [HAND_SKILLS[skill_id] for skill_id in form.skill_ids]
    return [met(skill, one, room) for skill in skills for one in skill.situations(hand)[:1]]
