"""A set as a versioned JSON file, to move it between installations."""

import json
from collections.abc import Sequence
from typing import Any

from ...drills.question import Question, checked_snapshot
from ...drills.whole_hand import HAND_KINDS, WholeHand
from ...engine.errors import CodedError
from ...engine.table import FEWEST_PLAYERS, MOST_PLAYERS
from ...errors import Refusal
from ...formats.amounts import stakes_from
from ...formats.phh import read_hand
from ...formats.rulebooks import rulebook_from
from ...formats.text import decode
from ...i18n import N_
from ..storage.items import hand_item, new_item
from ..storage.tables import DrillSet, Entry
from .drill_sets import MOST_ENTRIES, Setup

FORMAT = "dealer-trainer-set"
VERSION = 1
MOST_STEPS = 40


def write_set(drill_set: DrillSet, entries: Sequence[Entry]) -> bytes:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "title": drill_set.title,
        "rules": drill_set.rules,
        "stakes": drill_set.stakes,
        "players": drill_set.players,
        "items": [{"picked": entry.picked, "steps": entry.item.steps, "whole": entry.item.whole} for entry in entries],
    }
    return json.dumps(document, ensure_ascii=False, indent=1).encode()


def read_set(data: bytes) -> tuple[str, Setup, list[Entry]]:
    """Its title, setup and entries. Keys are kept as written, to be flagged where the engine disputes them."""
    try:
        document = json.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise Refusal(N_("This is not a set file: it is not valid JSON (%(detail)s)."), detail=str(error)) from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(N_("This is not a set file. Use one downloaded from a set’s page."))
    if _field(document, "version", int) > VERSION:
        raise Refusal(N_("This set file comes from a newer release. Upgrade Dealer Trainer to open it."))
    listed, players = _field(document, "items", list), document.get("players")
    if len(listed) > MOST_ENTRIES:
        raise Refusal(N_("A set holds at most %(most)s questions."), most=MOST_ENTRIES)
    if players is not None and _field(document, "players", int) not in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        raise _bad_field("players")
    stakes = stakes_from(_field(document, "stakes", dict)) if document.get("stakes") else None
    setup = Setup(rulebook_from(document.get("rules")), stakes, players)
    return _field(document, "title", str), setup, [_entry(number, item) for number, item in enumerate(listed, 1)]


def _entry(number: int, item: object) -> Entry:
    try:
        steps = _field(item, "steps", list)
        whole = _field(item, "whole", dict) if isinstance(item, dict) and item.get("whole") else None
        if not 1 <= len(steps) <= (MOST_STEPS if whole else 1):
            raise _bad_field("steps")
        questions = [checked_snapshot(step) for step in steps]
        stored = hand_item(_whole(whole, questions)) if whole else new_item(questions)
        return Entry(item=stored, picked=_field(item, "picked", bool))
    except (Refusal, CodedError) as error:
        raise Refusal(N_("Question %(number)s cannot be read. %(cause)s"), number=number, cause=error) from error


def _whole(stored: dict[str, Any], steps: list[Question]) -> WholeHand:
    hand = read_hand(_field(stored, "phh", str), rulebook_from(stored.get("rules")))
    cuts = [step.situation.hand for step in steps]
    in_order = sorted(cuts, key=lambda cut: len(cut.actions)) == cuts
    if not in_order or any((cut.table, cut.actions) != (hand.table, hand.actions[: len(cut.actions)]) for cut in cuts):
        raise _bad_field("steps")
    return WholeHand(hand, tuple(steps), stored.get("wish") if stored.get("wish") in list(HAND_KINDS) else None)


def _field(holder: object, name: str, kind: type) -> Any:
    if not isinstance(holder, dict) or type(holder.get(name)) is not kind:
        raise _bad_field(name)
    return holder[name]


def _bad_field(name: str) -> Refusal:
    return Refusal(N_("The field “%(field)s” is missing or damaged."), field=name)
