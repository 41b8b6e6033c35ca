"""What the trainee watches between two decisions of a whole hand."""

from dataclasses import dataclass
from itertools import pairwise

from ..engine.hand import Hand
from ..i18n import N_, Translator
from .question import Question
from .view import TableView, table_view
from .words.names import sentence, street_name
from .words.narration import called, unsettled_note

# Seconds that a simulated player takes.
PACES = {"slow": 1.5, "normal": 0.8, "fast": 0.35, "instant": 0.0}
PACE_NAMES = {"slow": N_("Slow"), "normal": N_("Normal"), "fast": N_("Fast"), "instant": N_("No pauses")}
EXAM_PACE = "normal"


@dataclass(frozen=True)
class Frame:
    caption: str
    # None for the question's own table, which may hide what the plain one would show.
    table: TableView | None


def frames(question: Question, since: int, _: Translator) -> list[Frame]:
    """The frames from the moment after `since` actions up to the question.

    They give no ruling that is still to be asked.
    """
    return [
        Frame(
            _caption(before, after, _),
            None if len(after.actions) == len(question.situation.hand.actions) else table_view(after, _),
        )
        for before, after in _frame_moments(question, since)
    ]


def pauses(question: Question, since: int, pace: str) -> float:
    return len(_frame_moments(question, since)) * PACES[pace]


def _frame_moments(question: Question, since: int) -> list[tuple[Hand, Hand]]:
    """The moments before and after each frame. A street's cards come out in one frame."""
    return [
        (before, after)
        for before, after in pairwise(question.situation.moments[since:])
        if after.actions[-1].verb not in ("deal", "show", "muck") or after.street != before.street
    ]


def _caption(before: Hand, after: Hand, _: Translator) -> str:
    said = sentence(street_name(after.street, _)) + "." if after.street != before.street else called(before, after, _)
    return " ".join([said, *unsettled_note(before, after, _)])
