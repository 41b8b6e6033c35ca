"""What is looked up: the glossary, and each game's pocket card."""

from flask import Blueprint, abort

from ...drills.words.books import rule_in_game
from ...drills.words.last_card import SHORT_DECK_RULES
from ...drills.words.names import CATEGORY_NAMES, qualifier_rule
from ...engine.games import GAMES
from ...engine.opening import highest_brings_in
from ...formats.names import name_key
from ...i18n import N_
from ...lessons.glossary import GLOSSARY
from ..forms import Page
from ..request import translator
from ..room.rulebooks import RulebookForm

blueprint = Blueprint("reference", __name__, url_prefix="/learn")


@blueprint.get("/glossary")
def glossary() -> Page:
    _ = translator()
    terms = sorted(GLOSSARY.values(), key=lambda term: name_key(term.forms(_)[0]))
    return Page("learn/glossary.html", terms=terms)


@blueprint.get("/cards/<game_id>")
def pocket_card(game_id: str) -> Page:
    game = GAMES.get(game_id) or abort(404, N_("There is no such game."))
    rules = RulebookForm.asked_for().rules.data
    return Page(
        "learn/pocket_card.html",
        game=game,
        rules=rules,
        highest=highest_brings_in(game, rules),
        rule={setting: rule_in_game(setting, game, rules, translator()) for setting in rules.settings},
        qualifier_rule=qualifier_rule(game, translator()),
        last_card=SHORT_DECK_RULES[rules.short_deck],
        ladder=list(CATEGORY_NAMES.values())[::-1],
    )
