"""What is looked up: the glossary, each game's pocket card, and the lesson for a skill or a trap."""

from flask import Blueprint, Response, abort, request

from ...drills.skills import SKILLS
from ...drills.words.last_card import SHORT_DECK_RULES
from ...drills.words.names import CATEGORY_NAMES
from ...engine import GAMES
from ...formats.names import name_key
from ...lessons.glossary import GLOSSARY
from ...lessons.look_up import step_that_teaches
from ...lessons.path import GAMES_ON_THE_PATH
from ...school.progress import past_answers
from ..forms import Page, redirect_to
from ..request import N_, db, translator, visitor
from ..room.visitors_room import room_asked_for, rulebook_key
from .carried import carried
from .rules import room_for_game, rules_in

blueprint = Blueprint("reference", __name__)


@blueprint.get("/learn/glossary")
def glossary() -> Page:
    terms = sorted(GLOSSARY.values(), key=lambda term: name_key(term.forms(translator())[0]))
    return Page("learn/glossary.html", terms=terms)


@blueprint.get("/learn/cards/<game_id>")
def pocket_card(game_id: str) -> Page:
    room = room_for_game(game_id)
    return Page(
        "learn/pocket_card.html",
        last_card=SHORT_DECK_RULES[room.rules.short_deck],
        ladder=list(CATEGORY_NAMES.values())[::-1],
        **rules_in(room),
    )


@blueprint.get("/lessons/<skill_id>")
def lesson(skill_id: str) -> Response:
    """Lead to the step on the path that teaches a skill, or one of its traps."""
    skill = SKILLS.get(skill_id) or abort(404, N_("There is no such skill."))
    trap = next((trap.id for trap in skill.traps if trap.id == request.args.get("trap")), None)
    room = room_asked_for()
    game = request.args.get("game", "")
    if trap and not game and (person := visitor()):
        game = past_answers.game_last_caught_in(db(), person, trap)
    if game in GAMES and game not in GAMES_ON_THE_PATH:
        # No step was written with it in mind, so any might say what is false of it.
        return redirect_to("rules.game", game_id=game, rules=rulebook_key(room.rules))
    found = step_that_teaches(room, skill.id, trap, game, request.args.get("topic", ""), request.args.get("limit", ""))
    if not found:
        return redirect_to("path.index")
    return redirect_to("steps.step", lesson_id=found[0].id, number=found[1].number, **carried())
