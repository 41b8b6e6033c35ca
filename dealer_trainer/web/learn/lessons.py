"""The address of a skill's or a trap's lesson, which leads to the step on the path that teaches it."""

from flask import Blueprint, Response, abort, request

from ...drills.skills import SKILLS
from ...i18n import N_
from ...lessons.look_up import step_that_teaches
from ...school.progress import past_answers
from ..forms import redirect_to
from ..request import db, visitor
from ..room.rulebooks import RulebookForm
from .carried import carried

blueprint = Blueprint("lessons", __name__, url_prefix="/lessons")


@blueprint.get("/<skill_id>")
def lesson(skill_id: str) -> Response:
    skill = SKILLS.get(skill_id) or abort(404, N_("There is no such skill."))
    trap = next((trap.id for trap in skill.traps if trap.id == request.args.get("trap")), None)
    rules = RulebookForm.asked_for().rules.data
    game = request.args.get("game", "")
    if trap and not game and (person := visitor()):
        game = past_answers.game_last_caught_in(db(), person, trap)
    found = step_that_teaches(rules, skill.id, trap, game, request.args.get("topic", ""))
    if not found:
        return redirect_to("path.index")
    return redirect_to("steps.step", lesson_id=found[0].id, number=found[1].number, **carried())
