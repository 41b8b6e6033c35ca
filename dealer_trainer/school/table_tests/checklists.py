"""A class's checklist, and the one that we suggest."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from ...errors import Refusal
from ...i18n import N_, Translator
from ..storage.tables import Checklist, ChecklistLine, Classroom, new_token
from ..storage.texts import LONGEST_TITLE, optional_text

# What is typed for a line.
LINE_PARTS = ("name", "look_for", "weight")
MOST_LINES = 20
MOST_WEIGHT = 100
LONGEST_LINE_NAME = 60

_SUGGESTED = (
    (N_("Shuffle"), N_("Riffle, riffle, box, riffle, and a cut onto the cut card."), 1),
    (N_("Pitch"), N_("Clockwise, one card at a time, and no downcard shown."), 2),
    (N_("Dealer’s calls"), N_("Announces the bring-in, the best board, raises and pairs."), 2),
    (N_("Control of the betting"), N_("Keeps the action in turn, and stops a wrong bet."), 3),
    (N_("Pots"), N_("Returns uncalled chips, cuts side pots, brings the bets in."), 3),
    (N_("Showdown"), N_("Reads the hands aloud, turns the losers face down, then pushes."), 3),
    (N_("Manner"), N_("Calm, clear and polite, with eyes on the table."), 1),
)


def checklist_of(classroom: Classroom, _: Translator) -> Checklist:
    """A class's lines, or else ours. Each has an id, which for ours is the same in every language."""
    suggested = (ChecklistLine(_(name), _(seen), weight, name) for name, seen, weight in _SUGGESTED)
    lines: list[ChecklistLine] = []
    for line in classroom.checklist or suggested:
        namesakes = sum(earlier.name == line.name for earlier in lines)
        lines.append(replace(line, id=line.id or f"{line.name} {namesakes}"))
    return tuple(lines)


def with_ids_from(present: Checklist, typed: Sequence[ChecklistLine]) -> list[ChecklistLine]:
    """Give each typed line the id of the one with its name; else of the one that it was typed over; else a new one."""
    typed_over = [(place, place) for place in range(min(len(typed), len(present)))]
    pairs = [*typed_over, *product(range(len(typed)), range(len(present)))]
    namesakes = [(new, old) for new, old in pairs if typed[new].name == present[old].name]
    ids: dict[int, str] = {}
    for new, old in namesakes + typed_over:
        if present[old].id not in ids.values():
            ids.setdefault(new, present[old].id)
    return [replace(line, id=ids.get(place) or new_token()) for place, line in enumerate(typed)]


def checked_checklist(lines: Sequence[ChecklistLine]) -> Checklist:
    """Tidy a checklist, and drop its lines that have no name."""
    kept = []
    for place, line in enumerate(lines, 1):
        if name := optional_text(line.name, LONGEST_LINE_NAME, N_("Line"), f"name-{place}"):
            look_for = optional_text(line.look_for, LONGEST_TITLE, N_("What to look for"), f"look_for-{place}")
            if not 1 <= line.weight <= MOST_WEIGHT:
                message = N_("Give “%(name)s” a weight from 1 to %(most)s.")
                raise Refusal(message, name=name, most=MOST_WEIGHT).about(f"weight-{place}")
            kept.append(replace(line, name=name, look_for=look_for))
    if not 1 <= len(kept) <= MOST_LINES:
        raise Refusal(N_("A checklist needs 1 to %(most)s lines."), most=MOST_LINES)
    return tuple(kept)
