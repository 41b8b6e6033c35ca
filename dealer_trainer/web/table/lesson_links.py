"""The link from a missed question to the step that teaches it."""

from flask import request, url_for

from ...drills.question import Question
from ...drills.skill import Trap
from ...engine.rulebooks import Rulebook
from ...lessons.look_up import topic_of
from ..room.rulebooks import rulebook_key


def lesson_address(question: Question, trap: Trap | None, rules: Rulebook | None = None) -> str:
    """The address of the step that teaches what a question turns on, with the way back to this page.

    The step is shown under the question's rulebook, unless another is given.
    """
    table, facts = question.situation.hand.table, question.situation.facts
    return url_for(
        "lessons.lesson",
        skill_id=question.skill.id,
        trap=trap and trap.id,
        game=table.game.id,
        incident=facts.incident or None,
        topic=topic_of(question) or None,
        rules=rulebook_key(rules or table.rules),
        back=request.full_path.rstrip("?"),
    )
