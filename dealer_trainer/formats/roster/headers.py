"""Finding the header of a roster, and which of its columns hold the name."""

import re
from collections import defaultdict
from typing import NamedTuple

from .cells import GridRow, is_data, is_wordy, words_of
from .person_names import are_first_names, is_fact, name_part
from .vocabulary import FILLER, OTHER_COLUMN, PEOPLE, SCHOOL

TOP_ROWS = 50
MOST_COLUMNS = 300

# Matched against a head's other words, run together.
_KINDS = {
    "full": re.compile(
        "(full|display|complete|sortable)names?|noms?complets?|noms?prenoms?|prenoms?noms?(famille)?|namesurname|"
        "surname(first)?name|first(name)?(last(name)?|surname)|last(name)?first(name)?|commentvousappelezvous"
    ),
    "first": re.compile("(first|given|fore|christian|f)names?|(name)?first|prenoms?|vorname|nombres?"),
    "last": re.compile(
        "(last|family|sur|l)names?|(name)?last|noms?(famille|usage|naissance)|patronyme|nachname|apellidos?"
    ),
    "name": re.compile("names?|noms?"),
}
# Best first. A bare "Name" or "Nom" is whichever half the other column is not.
_LAYOUTS = (("first", "last"), ("full",), ("first", "name"), ("name", "last"), ("name",), ("person",))
_HALVES = (("first",), ("last",))


class Columns(NamedTuple):
    # The whole name, or the first name.
    name: int | None
    surname: int | None = None


class Header(NamedTuple):
    rank: int
    position: int
    columns: Columns


def find_header(rows: list[GridRow]) -> Header | None:
    """The top row that reads best as a header. The first will not do, since a title such as "Trainees" reads as one."""
    found = []
    top = rows[:TOP_ROWS]
    for position, row in enumerate(top):
        if any("@" in cell for cell in row.cells.values()):
            continue
        kinds = _name_columns(row, rows[position + 1 :][:TOP_ROWS])
        if "person" in kinds and _is_a_role(row, kinds["person"], top):
            del kinds["person"]
        # Further down, a lone "Last" is more likely someone's name.
        for rank, layout in enumerate(_LAYOUTS + (_HALVES if not position or len(row.cells) > 2 else ())):
            # "3 students" and "Student 1" stand under a list, not over it.
            if all(kind in kinds for kind in layout) and (
                layout != ("person",) or is_wordy(row.cells[kinds["person"]])
            ):
                found.append(Header(rank, position, Columns(*(kinds[kind] for kind in layout))))
    return min(found, default=None)


def whole_name_column(header: GridRow) -> int | None:
    heads = [*header.cells.items()][:MOST_COLUMNS]
    return next((column for column, head in heads if _kind(head) in ("full", "name")), None)


def is_unknown_header(row: GridRow, below: list[GridRow]) -> bool:
    """Whether a table's first row is a header, though it calls no column a name."""
    if len(row.cells) < 2 or not below or any(map(is_data, filter("#".__ne__, row.cells.values()))):
        return False
    for column, head in row.cells.items():
        cells = [other.cells[column] for other in below if column in other.cells]
        over_data = len(cells) > 1 and is_wordy(head) and not any(map(is_wordy, cells))
        if over_data or (_is_other_column(head) and not any(map(_is_other_column, cells))):
            return True
    return False


def down_the_groups(rows: list[GridRow], header: int) -> list[GridRow]:
    """One column of rows, where each column is a group of whole names under a head such as "Morning". Else none."""
    heads, below = rows[header].cells, rows[header + 1 :]
    cells = sorted((column, row.number, cell) for row in below for column, cell in row.cells.items())
    if not all(any(map(SCHOOL.fullmatch, words_of(head))) for head in heads.values()):
        return []
    if len({cell for *_, cell in cells}) < len(cells) or not all(
        column in heads and " " in name_part(cell) and is_wordy(name_part(cell)) for column, _line, cell in cells
    ):
        return []
    named = [
        GridRow(number, {0: cell, 1: heads[column]}) for number, (column, _line, cell) in enumerate(cells, header + 2)
    ]
    return [*rows[:header], GridRow(header + 1, {0: ", ".join(heads.values())}), *named] if named else []


def guess_columns(rows: list[GridRow], header: GridRow | None) -> Columns:
    """The columns that hold the name: the first of words, and the next too when that holds only half a name."""
    texts = defaultdict(list)
    for row in rows:
        for column, cell in row.cells.items():
            if bare := name_part(cell):
                texts[column].append(bare)
    most = max(map(len, texts.values()), default=0)
    filled = sorted(column for column, cells in texts.items() if 2 * len(cells) >= most)
    likely = [
        column
        for column in filled
        if not (header and _is_other_column(header.cells.get(column, ""))) and _could_be_names(texts[column])
    ]
    if len(likely) > 1 and 2 * sum(" " not in cell for cell in texts[likely[0]]) >= len(texts[likely[0]]):
        first, second = likely[:2]
        in_capitals = [all(cell.isupper() for cell in texts[column]) for column in (first, second)]
        return Columns(second, first) if in_capitals == [True, False] else Columns(first, second)
    # Surnames of two words, each before its first name.
    if not header and len(likely) > 1 and likely[1] == likely[0] + 1 and are_first_names(texts[likely[1]]):
        return Columns(likely[1], likely[0])
    return Columns(next(iter(likely or filled), None))


def _is_a_role(row: GridRow, column: int, top: list[GridRow]) -> bool:
    """Whether a word such as "Student" is someone's role: others have it too, or the rest of its column is roles."""
    others = [other for other in top if column in other.cells and other.cells != row.cells]
    alike = [other.cells[column] for other in others if 1 < len(other.cells) == len(row.cells)]
    return row.cells[column] in alike or (bool(alike) and all(is_fact(other.cells[column]) for other in others))


def _name_columns(row: GridRow, below: list[GridRow]) -> dict[str, int]:
    """The first column of each kind. One left empty is passed over, as a form's own “Name” often is."""
    kinds = {column: kind for column, cell in [*row.cells.items()][:MOST_COLUMNS] if (kind := _kind(cell))}
    filled = {column: sum(is_wordy(other.cells.get(column, "")) for other in below) for column in kinds}
    most = max(filled.values(), default=0)
    return {kinds[column]: column for column in reversed(kinds) if 3 * filled[column] >= most}


def _kind(cell: str) -> str | None:
    # A form's question may go on: "Full name, as on your badge".
    words = words_of(re.sub(r"\([^()]*\)|\b(?:as it|as on|as you|tel qu).*", "", cell))
    rest = "".join(word for word in words if not FILLER.fullmatch(word))
    if bare := PEOPLE.sub("", rest):
        return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(bare)), None)
    return "person" if rest else None


def _is_other_column(head: str) -> bool:
    return is_wordy(head) and any(map(OTHER_COLUMN.fullmatch, words_of(head)))


def _could_be_names(cells: list[str]) -> bool:
    """Whether a column is mostly words, and neither the same few nor a school's, such as shifts."""
    wordy = [cell for cell in cells if is_wordy(cell) and not all(map(SCHOOL.fullmatch, words_of(cell)))]
    return 2 * len(wordy) >= len(cells) and (len(cells) < 3 or 2 * len(set(cells)) > len(cells))
