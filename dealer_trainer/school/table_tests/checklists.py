"""A class's checklist, and the one that we suggest."""

from collections.abc import Sequence

from ...errors import Refusal
from ...i18n import N_, Translator
from ..storage.tables import Checklist, ChecklistLine, Classroom
from ..storage.texts import LONGEST_TITLE, optional_text

MOST_LINES = 20
MOST_WEIGHT = 100
LONGEST_LINE_NAME = 60

_SUGGESTED = (
    (N_("Shuffle"), N_("Riffle, riffle, box, riffle, and a cut onto the cut card."), 1),
    (N_("Pitch"), N_("Clockwise, one card at a time, and no downcard shown."), 2),
    (N_("Dealer’s calls"), N_("Announces the bring-in, the best board, raises and pairs."), 2),
    (N_("Control of the betting"), N_("Keeps the action in turn, and stops a wrong bet."), 3),
    (N_("Pots"), N_("Returns uncalled chips, cuts side pots, brings the bets in."), 3),
    (N_("Showdown"), N_("Reads the hands aloud, kills the losers, then pushes."), 3),
    (N_("Manner"), N_("Calm, clear and polite, with eyes on the table."), 1),
)


def checklist_of(classroom: Classroom, _: Translator) -> Checklist:
    return classroom.checklist or tuple(ChecklistLine(_(name), _(seen), weight) for name, seen, weight in _SUGGESTED)


def checked_checklist(lines: Sequence[ChecklistLine]) -> Checklist:
    """Tidy a checklist, and drop its lines that have no name."""
    kept = []
    for place, line in enumerate(lines, 1):
        if name := optional_text(line.name, LONGEST_LINE_NAME, N_("Line"), f"name-{place}"):
            look_for = optional_text(line.look_for, LONGEST_TITLE, N_("What to look for"), f"look_for-{place}")
            if not 1 <= line.weight <= MOST_WEIGHT:
                message = N_("Give “%(name)s” a weight from 1 to %(most)s.")
                raise Refusal(message, name=name, most=MOST_WEIGHT).about(f"weight-{place}")
            kept.append(ChecklistLine(name, look_for, line.weight))
    if not 1 <= len(kept) <= MOST_LINES:
        raise Refusal(N_("A checklist needs 1 to %(most)s lines."), most=MOST_LINES)
    return tuple(kept)
