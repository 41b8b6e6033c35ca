"""A roster's grid: which of its rows are people, and why the others are left out."""

import re
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple, Self

from ..names import LONGEST_NAME, name_key
from ..text import Raw
from .cells import GridRow, is_wordy, words_of
from .headers import (
    MOST_COLUMNS,
    Columns,
    down_the_groups,
    find_header,
    guess_columns,
    is_unknown_header,
    whole_name_column,
)
from .identifiers import IdentifierColumns, guess_identifier_columns
from .person_names import BULLET, full_name, name_part
from .vocabulary import ADDED_LINE, ALSO_NAMES, FILLER, GREETING, NOT_COMING, PEOPLE, SCHOOL, SIGN_OFF, STAFF, TITLE

LeftOut = Literal["header", "title", "not-a-person", "staff", "not-coming", "no-name", "too-long", "other-sheet"]


class Line(NamedTuple):
    row: GridRow
    name: str
    # Empty where the roster does not show which part of the name it is.
    surname: str
    left_out: LeftOut | None


@dataclass(frozen=True)
class Sheet:
    rows: list[GridRow]
    # The guesses: the name's columns, the header's place among the rows, and whether to take this sheet at all.
    columns: Columns
    header: int | None
    taken: bool = True
    title: str = ""

    @classmethod
    def guessed(cls, rows: list[GridRow], title: str = "") -> Self:
        if header := find_header(rows):
            return cls(rows, header.columns, header.position, title=title)
        texts = [[cell for cell in row.cells.values() if name_part(cell)] for row in rows]
        # One text a line is a list, however unevenly it is indented.
        if all(len(cells) < 2 for cells in texts):
            listed = [
                GridRow(row.number, dict(enumerate(dict.fromkeys([*cells, *row.cells.values()]))))
                for row, cells in zip(rows, texts, strict=True)
            ]
            return cls(listed, Columns(0), None, title=title)
        first = next(place for place, cells in enumerate(texts) if len(cells) > 1)
        if groups := down_the_groups(rows, first):
            return cls(groups, Columns(0), first, title=title)
        if is_unknown_header(rows[first], rows[first + 1 :]):
            return cls(rows, guess_columns(rows[first + 1 :], rows[first]), first, title=title)
        return cls(rows, guess_columns(rows, None), None, title=title)

    def lines(self, columns: Columns | None = None) -> list[Line]:
        """Every row, with its name read from these columns, or else from the guessed ones."""
        start = 0 if self.header is None else self.header + 1
        # Each page of a printed list repeats what stands over the first.
        above: dict[str, LeftOut] = {}
        lines, message = [], _message_around(self.rows) if self.header is None else ()
        apart = _set_apart(self.rows[start:], self.columns)
        # An address book may leave both halves of a name empty, and give it whole.
        whole = whole_name_column(self.rows[start - 1]) if start and columns in (None, self.columns) else None
        for place, row in enumerate(self.rows):
            cells = ["" if column is None else row.cells.get(column, "") for column in columns or self.columns]
            if whole is not None and not any(cells):
                cells[0] = row.cells.get(whole, "")
            (name, surname), written = full_name(*cells), " ".join(cells).strip()
            left_out: LeftOut | None
            if place < start:
                left_out = above[written] = "header" if place == self.header else "title"
            elif not name:
                left_out = "no-name"
            elif len(name) > LONGEST_NAME:
                left_out = "too-long"
            elif ADDED_LINE.fullmatch(name_key(written)) or ADDED_LINE.fullmatch(name_key(name)):
                left_out = "not-a-person"
            elif written in above or place in message or self._is_title(place, name):
                left_out = above.setdefault(written, "title")
            else:
                left_out = apart.get(place - start) if self.taken else "other-sheet"
            lines.append(Line(row, name, surname, left_out))
        return lines

    @property
    def names(self) -> list[str]:
        return [line.name for line in self.lines() if not line.left_out]

    @property
    def identifier_columns(self) -> IdentifierColumns:
        """The guess at which columns hold the email and the ID number."""
        header = None if self.header is None else self.rows[self.header]
        people = [line.row for line in self.lines() if line.left_out in (None, "other-sheet")]
        return guess_identifier_columns(header, people)

    def as_data(self) -> Raw:
        return vars(self) | {"rows": [[row.number, list(row.cells.items())] for row in self.rows]}

    @classmethod
    def from_data(cls, data: Raw) -> Self:
        rows = [GridRow(number, dict(cells)) for number, cells in data["rows"]]
        return cls(**data | {"rows": rows, "columns": Columns(*data["columns"])})

    def _is_title(self, place: int, name: str) -> bool:
        words = [word for word in words_of(name) if not FILLER.fullmatch(word) or TITLE.fullmatch(word)]
        if ":" in name or re.search(r"\d[/-]\d", name) or any(map(TITLE.fullmatch, words)):
            return True
        known = [word for word in words if SCHOOL.fullmatch(word) or PEOPLE.fullmatch(word)]
        # A title has one cell, and a person's row has cells under several heads.
        if self.header is not None and len(self.rows[self.header].cells.keys() & self.rows[place].cells.keys()) > 1:
            return False
        lettered = len(words) == 1 and SCHOOL.fullmatch(words[0]) and len(words_of(name)) > 1
        if (len(known) > 1 or lettered) and not (is_wordy(name) and all(map(ALSO_NAMES.fullmatch, known))):
            return True
        # It may be a name, as Anna Cours and Summer Day are, unless it heads the list and is set off from it.
        if not known or place or len(self.rows) < 3:
            return False
        first, second, third = self.rows[:3]
        spaced = second.number - first.number > third.number - second.number
        in_small_letters = any(word.islower() and SCHOOL.fullmatch(name_key(word)) for word in name.split()[1:])
        return spaced or (in_small_letters and not name.islower()) or len(first.cells) < len(second.cells)


def _message_around(rows: list[GridRow]) -> set[int]:
    """The places of a message's greeting, the sentences that lead up to its bullets, and all from its sign-off."""
    lines = [" ".join(row.cells.values()) for row in rows]
    bullets = [place for place, line in enumerate(lines) if BULLET.match(line)]
    lead = lines[: bullets[0]] if len(bullets) > 2 else []
    end = next((place for place, line in enumerate(lines) if SIGN_OFF.fullmatch(name_key(line))), len(lines))
    return {
        *(place for place, line in enumerate(lines[:1]) if GREETING.match(name_key(line))),
        *(place for place, line in enumerate(lead) if sum(word.islower() for word in line.split()) > 2),
        *range(end, len(lines)),
    }


def _set_apart(rows: list[GridRow], names: Columns) -> dict[int, LeftOut]:
    """The rows whose role or status keeps them out, by place. It tells nothing if half of the rows have one."""
    found: dict[int, LeftOut] = {}
    for place, row in enumerate(rows):
        cells = islice(row.cells.items(), MOST_COLUMNS)
        # A surname may be Host.
        keys = [name_key(cell) for column, cell in cells if column not in names or "(" in cell]
        if any(map(STAFF.fullmatch, keys)):
            found[place] = "staff"
        elif any(map(NOT_COMING.fullmatch, keys)):
            found[place] = "not-coming"
    return found if 2 * len(found) < len(rows) else {}
