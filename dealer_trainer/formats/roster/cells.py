"""Rows of cells, and reading them from separated text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..names import LONGEST_NAME, name_key, tidy

# A gradebook of 1,000 people and 150 columns.
MOST_CELLS = 150_000

_DATA = re.compile(r"[\d .,:/()\[\]|+–—%€$#?*_•◦▪●○·‣☐□\uf0b7-]*|=+|[^ @]+@[^ @]+|https?://.*")


class GridRow(NamedTuple):
    """A row that holds something, numbered from 1. Empty cells are left out, so a far-off cell costs nothing."""

    number: int
    cells: dict[int, str]


def clean(cell: str) -> str:
    # Cut first: normalising a long run of accents takes quadratic time. What is left is still too long for a name.
    return tidy(" ".join(cell.split())[: 5 * LONGEST_NAME])


def is_data(cell: str) -> bool:
    """Whether a cell is a number, a date, an address or a ruled line."""
    return bool(_DATA.fullmatch(cell))


def is_wordy(cell: str) -> bool:
    return not is_data(cell) and not re.search(r"\d", cell)


def words_of(cell: str) -> list[str]:
    return re.findall(r"[^\W_]+|#", name_key(cell))


def split_rows(text: str, separator: str) -> Iterator[GridRow]:
    """Split separated text into rows.

    Unlike the csv module, this keeps a stray quote as text instead of swallowing the lines after it.
    """
    end = re.escape(separator) + r"\n"
    number, column, cells = 1, 0, {}
    for match in re.finditer(rf'(?: *+"((?:[^"]|"")*+)" *|([^{end}]*))([{end}]|\Z)', text):
        quoted, bare, ending = match.groups()
        if (quoted or bare) and (cell := clean(bare or quoted.replace('""', '"'))):
            cells[column] = cell
        column += 1
        if ending in ("\n", ""):
            if cells:
                yield GridRow(number, cells)
            number, column, cells = number + 1, 0, {}
