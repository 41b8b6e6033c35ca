"""The link from a missed question to the step that teaches it."""

from flask import request, url_for

from ...drills.question import Question
from ...drills.trap import Trap
from ...engine.rulebooks import Rulebook
from ..room.rulebooks import rulebook_key


def lesson_address(question: Question, trap: Trap | None, rules: Rulebook | None = None) -> str:
    """The address of the step that teaches what a question turns on, with the way back to this page.

    The step is shown under the question's rulebook, unless another is given.
    """
    return url_for(
        "lessons.lesson",
        skill_id=question.skill.id,
        trap=trap and trap.id,
        game=question.room.game.id,
        topic=question.lesson_topic or None,
        rules=rulebook_key(rules or question.room.rules),
        back=request.full_path.rstrip("?"),
    )
