"""Rows of cells, and reading them from separated text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..names import LONGEST_NAME, tidy


class Row(NamedTuple):
    """A row that holds something, numbered from 1. Empty cells are left out, so a far-off cell costs nothing."""

    number: int
    cells: dict[int, str]


def clean(cell: str) -> str:
    # Cut first: normalising a long run of accents takes quadratic time. What is left is still too long for a name.
    return tidy(" ".join(cell.split())[: 5 * LONGEST_NAME])


def split_rows(text: str, separator: str) -> Iterator[Row]:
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
                yield Row(number, cells)
            number, column, cells = number + 1, 0, {}
