"""Splitting CSV, and text with any other separator, into rows of cells."""

import re
from collections.abc import Iterator

# The line by which a file tells Excel its separator.
DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t ]*$', re.I | re.M)


def separated_rows(text: str, separator: str) -> Iterator[list[str]]:
    """Yield every row, with its cells as they were written.

    Unlike the csv module, this keeps a stray quote as text instead of swallowing the lines after it.
    """
    end = re.escape(separator) + r"\n"
    cells = []
    for match in re.finditer(rf'(?: *+"((?:[^"]|"")*+)" *|([^{end}]*))([{end}]|\Z)', text):
        quoted, bare, ending = match.groups()
        cells.append(bare if quoted is None else quoted.replace('""', '"'))
        if ending in ("\n", ""):
            yield cells
            cells = []
