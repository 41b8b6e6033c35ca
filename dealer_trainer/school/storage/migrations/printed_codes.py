"""The codes that sheets were printed with up to database 0011 and set file 1, which hashed a Python `repr`."""

import re
from base64 import b32encode
from collections.abc import Mapping, Sequence
from hashlib import sha256

from dealer_trainer.drills.snapshots import sheet_code
from dealer_trainer.formats.text import Raw
from dealer_trainer.school.storage.tables import Entry

Snapshots = Sequence[Mapping[str, Raw]]


def upgrade_set_file_1(entries: Sequence[Entry]) -> None:
    """Give a set that was read from a file of version 1 the codes that its sheets had."""
    if entries:
        dealt = [
            (
                entry.item.snapshots,
                {} if entry.picked else {deal.letter: deal.item.snapshots for deal in entry.paper_deals},
            )
            for entry in entries
        ]
        entries[0].item.printed_codes = printed_codes(dealt)


def printed_codes(entries: Sequence[tuple[Snapshots, Mapping[str | None, Snapshots]]]) -> dict[str, str]:
    """Map today's code of each paper version to its old one. An entry is its questions, and its other versions."""
    codes = {}
    for letter in {"A"}.union(str(letter) for _own, others in entries for letter in others):
        asked = [step for own, others in entries for step in others.get(letter, own)]
        codes[sheet_code(asked)] = _old_code(asked)
    return codes


def _old_code(snapshots: Snapshots) -> str:
    asked = ", ".join(f"({one['skill']!r}, {one.get('phh')!r}, {_old_facts(one['facts'])})" for one in snapshots)
    digest = sha256(f"[{asked}]".encode()).digest()
    return b32encode(digest).decode()[:5].translate(str.maketrans("OI", "89"))


def _old_facts(facts: Mapping[str, Raw]) -> str:
    choices = [_old_choice(str(choice)) for choice in facts.get("choices", ())]
    listed = ", ".join(choices) + ("," if len(choices) == 1 else "")
    return (
        f"Facts(incident={facts.get('incident', '')!r}, seat={facts.get('seat', 0)}, amount={facts.get('amount', 0)}, "
        f"choices=({listed}), stub={facts.get('stub')})"
    )


def _old_choice(text: str) -> str:
    parts = re.fullmatch("([a-z-]+):([0-9]+)(?::(-?[0-9]+))?", text)
    if not parts:
        return repr(text)
    name, number, change = parts.groups()
    if change:
        return f"WagerRuling(action={name!r}, to={number}, change={change})"
    if name in ("turn", "size"):
        return f"Stop(fault={name!r}, right={number})"
    return f"Deed(verb={name!r}, about={number})"
