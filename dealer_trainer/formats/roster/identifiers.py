"""The email and the ID number on a roster, by which an LMS knows each person."""

import re
from collections import defaultdict
from typing import NamedTuple

from .cells import GridRow, words_of
from .headers import MOST_COLUMNS
from .vocabulary import FILLER, PEOPLE

_ADDRESS = re.compile(r"(?<![^\s<(\[,;:\"])([^\s@<>()\[\],;:\"]++@[^\s@<>()\[\],;:\"]++)")
# How a CSV file keeps a spreadsheet from dropping zeros.
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'(.*)""")
_NO_ID = re.compile(r"[-–—?0]*|#?n/?a|none|null|tbd|#\w+[!?]", re.I)
# These three are matched against a head's words, run together. For an ID, the best comes first.
_EMAIL_HEAD = re.compile("e?mail|courriel")
_SOMEONE_ELSES = re.compile(
    "manager|supervisor|instructor|teacher|advis[eo]r|parent|guardian|emergency|responsable|tuteur|formateur"
)
_NUMBER = "(number|num|nbr|no|numero|n|#)"
_ID_HEADS = [
    re.compile("sisuserid|sisid"),
    re.compile(f"id{_NUMBER}|{_NUMBER}(id|identification)|orgdefinedid"),
    re.compile(f"{_NUMBER}?({PEOPLE.pattern})(id)?{_NUMBER}?|id({PEOPLE.pattern})|{_NUMBER}?matricule"),
    re.compile(f"{_NUMBER}?(badge|payroll)(id)?{_NUMBER}?|(user)?id|identifiant"),
]


class IdentifierColumns(NamedTuple):
    email: int | None = None
    id_number: int | None = None


class Identifiers(NamedTuple):
    email: str = ""
    id_number: str = ""


def identifiers_in(row: GridRow, columns: IdentifierColumns) -> Identifiers:
    """Read a row's email, which may stand beside a name in its cell, and its ID number."""
    email, id_number = ("" if column is None else row.cells.get(column, "") for column in columns)
    address = _ADDRESS.search(email)
    if kept := _KEPT_AS_TEXT.fullmatch(id_number):
        id_number = kept[1] or kept[2] or ""
    return Identifiers(address[1].strip("'.") if address else "", "" if _NO_ID.fullmatch(id_number) else id_number)


def guess_identifier_columns(header: GridRow | None, people: list[GridRow]) -> IdentifierColumns:
    heads = {column: _run_together(head) for column, head in [*header.cells.items()][:MOST_COLUMNS]} if header else {}
    return IdentifierColumns(_email_column(heads, people), _id_column(heads, people))


def _run_together(head: str) -> str:
    return "".join(word for word in words_of(head.replace("º", "")) if not FILLER.fullmatch(word))


def _email_column(heads: dict[int, str], people: list[GridRow]) -> int | None:
    """Find the column of the people's own addresses: one headed so, or else the one with the most different ones."""
    addresses = defaultdict(set)
    for row in people:
        for column, cell in row.cells.items():
            if "@" in cell and (address := _ADDRESS.search(cell)):
                addresses[column].add(address[1])
    own = [column for column in sorted(addresses) if not _SOMEONE_ELSES.search(heads.get(column, ""))]
    headed = [column for column in own if _EMAIL_HEAD.search(heads.get(column, ""))]
    return max(headed or own, key=lambda column: len(addresses[column]), default=None)


def _id_column(heads: dict[int, str], people: list[GridRow]) -> int | None:
    """Find the column headed as an ID. With no heading, a number may as well be a telephone's."""
    # In Canvas's own export, "ID" is a number of its own, which another student may have as their SIS ID.
    from_canvas = [*heads.values()][:2] == ["student", "id"] and "section" in heads.values()
    headed = [column for pattern in _ID_HEADS for column, head in heads.items() if pattern.fullmatch(head)]
    for column in headed:
        cells = [row.cells[column] for row in people if column in row.cells]
        if _are_ids(cells) and not (from_canvas and heads[column] == "id"):
            return column
    return None


def _are_ids(cells: list[str]) -> bool:
    """Whether cells are neither names nor addresses, nor the small numbers with which a form counts its rows."""
    with_digits = [cell for cell in cells if re.search(r"\d", cell) and "@" not in cell]
    counts_rows = all(re.fullmatch(r"[1-9]\d{0,2}", cell) for cell in cells) and "1" in cells
    return 2 * len(with_digits) > len(cells) and not counts_rows
