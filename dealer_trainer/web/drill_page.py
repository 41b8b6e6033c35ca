"""One question on the table, open or answered: what every page that asks one has in common."""

from typing import Any

from flask import render_template

from ..drills.feedback import feedback
from ..drills.question import Question
from ..drills.situation import Answer
from ..drills.view import question_view
from .forms import Entered
from .language import words


def render_question(
    template: str,
    question: Question,
    *,
    given: Answer = None,
    entered: Entered | None = None,
    error: str | None = None,
    **extra: Any,
) -> str:
    """Until there is an answer, the template is given neither the key nor a hidden card."""
    _, skill, situation = words(), question.skill, question.situation
    table = situation.hand.table
    return render_template(
        template,
        skill=skill,
        prompt=skill.prompt(situation, _),
        table=question_view(question, _),
        kind=skill.kind.id,
        controls=skill.kind.controls(situation, _),
        game=table.game,
        rules=table.rules,
        feedback=None if given is None else feedback(question, given, _),
        entered=entered or {},
        error=error,
        **extra,
    )
