"""One question on the table, open or answered: what every page that asks one has in common."""

from dataclasses import replace
from typing import Any

from flask import render_template

from ...drills.feedback import feedback
from ...drills.playback import PACES, frames
from ...drills.question import Question
from ...drills.situation import Answer
from ...school.runs import starting as rounds
from ...school.storage import items
from ...school.storage.tables import Round, Slot
from .forms import Entered
from .language import words


def render_question(
    template: str,
    question: Question,
    *,
    given: Answer = None,
    solved: bool = False,
    confirming: bool = False,
    entered: Entered | None = None,
    error: str | None = None,
    **extra: Any,
) -> str:
    """Until it is answered or `solved`, the template is given neither the key nor a hidden card.

    When `confirming`, a tap only selects.
    """
    given = question.key if solved else given
    _, skill, situation = words(), question.skill, question.situation
    table, view = situation.hand.table, question.view(_)
    told = None if given is None else feedback(question, given, _)
    if told and told.explanation.stub is not None:
        view = replace(view, stub=told.explanation.stub)
    return render_template(
        template,
        skill=skill,
        prompt=skill.prompt(situation, _),
        table=view,
        kind=skill.kind.id,
        controls=skill.kind.controls(situation, _),
        game=table.game,
        rules=table.rules,
        feedback=told,
        entered=entered or {},
        error=error,
        solved=solved,
        confirming=confirming,
        **extra,
    )


def playback(round_: Round, slot: Slot, first_showing: bool) -> dict[str, Any]:
    """For a step of a whole hand: what has happened since the last one. It is played out only once."""
    if not slot.item.whole:
        return {}
    watched = frames(items.question_in(slot), items.actions_before(slot), words())
    return {"frames": watched, "pause": PACES[rounds.pace_of(round_)] if first_showing else 0}
