"""A one-screen lesson for each skill, with an example of each trap dealt by the engine."""

from dataclasses import replace
from random import Random

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from ...drills.feedback import feedback
from ...drills.generator import questions
from ...drills.question import Question
from ...drills.selection import Selection
from ...drills.skill import Trap
from ...drills.skills import SKILLS
from ...drills.words.books import setting_rule
from ...errors import Refusal
from ...i18n import N_
from ...school.progress.workouts import for_trap
from ..core.language import translator
from ..core.rulebooks import RulebookForm, usual_selection

blueprint = Blueprint("lessons", __name__, url_prefix="/lessons")


@blueprint.get("")
def index() -> str:
    return render_template("learn/lessons.html")


@blueprint.get("/<skill_id>")
def lesson(skill_id: str) -> ResponseReturnValue:
    skill, _ = SKILLS.get(skill_id) or abort(404, N_("There is no such skill.")), translator()
    form = RulebookForm.asked_for()
    selection = Selection(rules=form.rules.data) if form.was_sent else usual_selection()
    examples = {trap: example for trap in skill.traps if (example := _example(selection, trap))}
    shown = next((trap for trap in examples if trap.id == request.args.get("trap")), next(iter(examples), None))
    return render_template(
        "learn/lesson.html",
        skill=skill,
        form=form,
        rules=selection.rules,
        settings_said=[setting_rule(setting, selection.rules.settings[setting], _) for setting in skill.settings],
        traps=list(examples),
        trap=shown,
        question=examples[shown] if shown else None,
        told=feedback(examples[shown], examples[shown].traps[shown.id], _) if shown else None,
    )


def _example(selection: Selection, trap: Trap) -> Question | None:
    """Deal a trap's example, the same each time. None if the trap cannot arise under this book."""
    try:
        return next(questions(replace(for_trap(selection, trap.id), level=1 if trap.basic else 3), Random(trap.id)))
    except Refusal:
        return None
