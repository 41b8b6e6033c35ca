"""Rows of cells, and reading them from separated text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..names import LONGEST_NAME, name_key, tidy
from ..spreadsheets.separated import separated_rows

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
    """Split separated text into the rows that hold something."""
    for number, written in enumerate(separated_rows(text, separator), 1):
        cells = {column: cleaned for column, cell in enumerate(written) if cell and (cleaned := clean(cell))}
        if cells:
            yield GridRow(number, cells)
