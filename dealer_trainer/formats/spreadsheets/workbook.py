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
from .workbook_process import FilledCell

# A gradebook of 1,000 people and 150 columns.
MOST_CELLS = 150_000
MOST_UNPACKED = 20_000_000
MOST_SECONDS = 10


class NotAWorkbook(Exception):
    """A zip file of another kind, such as a word processor's."""


def read_workbook(data: bytes, *, with_formats: bool = False) -> dict[str, list[FilledCell]]:
    """Return the cells of the visible sheets by name, in tab order. A formula comes as its last result.

    `with_formats` takes longer. It adds each number's format, and the cells that show an error.
    """
    _check_parts(data)
    command = [sys.executable, "-P", workbook_process.__file__, str(MOST_CELLS)]
    if with_formats:
        command.append(workbook_process.WITH_FORMATS)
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
    return {name: [FilledCell(*cell) for cell in cells] for name, cells in json.loads(reader.stdout).items()}


def _check_parts(data: bytes) -> None:
    try:
        parts = ZipFile(io.BytesIO(data)).infolist()
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise Malformed("damaged-workbook") from error
    if not any("workbook" in part.filename.lower() for part in parts):
        raise NotAWorkbook
    # A logo is never unpacked.
    if sum(part.file_size for part in parts if part.filename.lower().endswith(".xml")) > MOST_UNPACKED:
        raise Malformed("workbook-too-large", megabytes=MOST_UNPACKED // 1_000_000)
