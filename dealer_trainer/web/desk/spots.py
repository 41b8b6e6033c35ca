"""Rulings on a spot that is typed in: who starts, the last card, or who wins."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from flask import Response, request

from ...drills.desk import rule_on
from ...drills.question import Question, met
from ...drills.skills import HAND_SKILLS
from ...drills.spot import Spot, Typed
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
from .adding_to_sets import AddSpotForm, add_to_set, for_instructors
from .forms import SEATS, SPOT_FORMS, SpotForm

blueprint = FormBlueprint("desk", __name__, url_prefix="/desk")
blueprint.before_request(access.desk)

_SPOT = '<any(starts, "last-card", split):spot>'


def _page(spot: str, form: SpotForm, questions: Sequence[Question] = ()) -> Page:
    legal = None
    with suppress(Refusal):
        legal = form.made_legal(form.hand()) if questions else None
    return Page(
        f"desk/{spot}.html",
        spot=spot,
        form=form,
        rulings=[rule_on(question, translator()) for question in questions],
        notes=form.notes() if questions else [],
        limits_sign=limits_sign,
        Typed=Typed,
        seats=SEATS,
        deck=DECK,
        suit_names=SUIT_NAMES,
        made_up=form.made_up(legal) if legal else [],
        renumbered=form.renumbered(legal) if legal else [],
        adding=for_instructors(AddSpotForm) if legal else None,
    )


def _blank(spot: str) -> Page:
    return _page(spot, _form(spot))


@blueprint.get(f"/{_SPOT}")
@shown_again_on(_blank, SpotForm)
def spot(spot: str) -> Response:
    if not request.args.keys() - {"game", "rules", *CHOICES}:
        return _blank(spot)
    return _as_typed(spot)


@blueprint.get(f"/{_SPOT}/phh")
def spot_file(spot: str) -> Response:
    form = _form(spot).read()
    legal = form.made_legal(form.hand())
    return phh_download(legal, form.made_up(legal) + form.renumbered(legal))


def _as_typed(spot: str) -> Page:
    form = _form(spot).read()
    return _page(spot, form, _questions(form.hand(), Spot(form.typed)))


@blueprint.use_case(f"/{_SPOT}", _as_typed, AddSpotForm)
def add_spot(spot: str) -> Response:
    access.instructor()
    form = _form(spot).read()
    adding = AddSpotForm().read()
    typed = Spot(form.typed, form.rooms_stakes())
    with unlocked(db()):
        settled = [one for one in _questions(form.made_legal(form.hand()), typed) if not one.unsettled]
    if not settled:
        raise Refusal(N_("The books leave this point open, so it cannot be graded."))
    # Who starts may bring a second question, on the double bet, which keeps its own words.
    settled[0] = replace(settled[0], spot=typed.worded(adding.prompt.data, adding.explanation.data))
    return add_to_set(adding, [Item.of(question) for question in settled])


def _form(spot: str) -> SpotForm:
    """A spot's form, as the visitor's room would fill it in, but with the book and game chosen on another tab."""
    form = SPOT_FORMS[spot]
    room = usual_room()
    games = [game for game in (form.usual_game, *room.games) if game in room.games and form.can_rule_on(game)]
    game = request.args["game"] if request.args.get("game") in GAME_NAMES else [*games, form.usual_game][0]
    chips = {stakes.chip for stakes in room.stakes}
    rules = rulebooks().get(request.args.get("rules", ""), room.rules)
    return form(rules=rules, game=game, chip=chips.pop() if len(chips) == 1 else None)


def _questions(hand: Hand, spot: Spot) -> list[Question]:
    room = usual_room()
    skills = [HAND_SKILLS[skill_id] for skill_id in spot.typed.skill_ids]
    asked = [skill for skill in skills if skill.is_asked_at(hand.table.stakes)]
    return [replace(met(skill, one, room), spot=spot) for skill in asked for one in skill.situations(hand)[:1]]
