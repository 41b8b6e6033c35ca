"""Rows that read as names but are not the class: a message around the list, its teachers, those not coming."""

from itertools import islice
from typing import Literal

from ..names import name_key
from .cells import Row
from .headers import MOST_COLUMNS, Columns
from .person_names import has_bullet
from .vocabulary import GREETING, NOT_COMING, SIGN_OFF, STAFF

Apart = Literal["staff", "not-coming"]


def message_around(rows: list[Row]) -> set[int]:
    """The places of a message's greeting, the sentences that lead up to its bullets, and all from its sign-off."""
    lines = [" ".join(row.cells.values()) for row in rows]
    bullets = [place for place, line in enumerate(lines) if has_bullet(line)]
    lead = lines[: bullets[0]] if len(bullets) > 2 else []
    end = next((place for place, line in enumerate(lines) if SIGN_OFF.fullmatch(name_key(line))), len(lines))
    return {
        *(place for place, line in enumerate(lines[:1]) if GREETING.match(name_key(line))),
        *(place for place, line in enumerate(lead) if sum(word.islower() for word in line.split()) > 2),
        *range(end, len(lines)),
    }


def set_apart(rows: list[Row], names: Columns) -> dict[int, Apart]:
    """The rows whose role or status keeps them out, by place. It tells nothing if half of the rows have one."""
    found: dict[int, Apart] = {}
    for place, row in enumerate(rows):
        cells = islice(row.cells.items(), MOST_COLUMNS)
        # A surname may be Host.
        keys = [name_key(cell) for column, cell in cells if column not in names or "(" in cell]
        if any(map(STAFF.fullmatch, keys)):
            found[place] = "staff"
        elif any(map(NOT_COMING.fullmatch, keys)):
            found[place] = "not-coming"
    return found if 2 * len(found) < len(rows) else {}
