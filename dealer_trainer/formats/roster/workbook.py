"""The cells of an xlsx workbook, read by calamine in a process of its own.

calamine fills in every cell that a sheet spans, and copies a shared string into each cell that uses it. So a file of a
few kilobytes can ask for gigabytes, and calamine aborts its process when they are refused.
"""

import io
import json
import subprocess
import sys
from zipfile import BadZipFile, ZipFile

from ..text import Malformed
from . import workbook_process
from .cells import MOST_CELLS, GridRow, clean

MOST_UNPACKED = 20_000_000
MOST_SECONDS = 10


def read_sheets(data: bytes) -> list[tuple[str, list[GridRow]]]:
    """Return the visible sheets with their names, in tab order. A formula comes as its last result."""
    _check_parts(data)
    command = [sys.executable, "-P", workbook_process.__file__, str(MOST_CELLS)]
    try:
        reader = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise Malformed("workbook-too-wide") from error
    if reader.returncode == workbook_process.TOO_MANY_CELLS:
        raise Malformed("too-many-cells", most=MOST_CELLS)
    if reader.returncode == workbook_process.DAMAGED:
        raise Malformed("damaged-workbook")
    if reader.returncode:
        raise Malformed("workbook-too-wide")
    return [(clean(name), _rows(cells)) for name, cells in json.loads(reader.stdout).items()]


def _check_parts(data: bytes) -> None:
    try:
        parts = ZipFile(io.BytesIO(data)).infolist()
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise Malformed("damaged-workbook") from error
    if not any("workbook" in part.filename.lower() for part in parts):
        raise Malformed("not-a-roster")
    # A logo is never unpacked.
    if sum(part.file_size for part in parts if part.filename.lower().endswith(".xml")) > MOST_UNPACKED:
        raise Malformed("workbook-too-large", megabytes=MOST_UNPACKED // 1_000_000)


def _rows(cells: list[workbook_process.FilledCell]) -> list[GridRow]:
    rows: dict[int, dict[int, str]] = {}
    for number, column, written in cells:
        if text := clean(written):
            rows.setdefault(number, {})[column] = text
    return [GridRow(number, row) for number, row in rows.items()]
