"""The sheets of a workbook, as a roster's rows."""

import re
from contextlib import suppress

from ..spreadsheets.workbook import NotAWorkbook, read_workbook
from ..spreadsheets.workbook_process import FilledCell
from ..text import Malformed
from .cells import GridRow, clean

# A number format of zeros and fixed signs alone, such as 000000, 000-000 or "S"0000.
_PADDED = re.compile(r"""(?:0|"[^"0]*"|\\[^0]|[ -])+""")


def read_sheets(data: bytes) -> list[tuple[str, list[GridRow]]]:
    """Return the visible sheets with their names, in tab order."""
    try:
        sheets = read_workbook(data)
    except NotAWorkbook as error:
        raise Malformed("not-a-roster") from error
    if any(cell.kind == "number" for cells in sheets.values() for cell in cells):
        # Some programs pack a workbook so that its cells can be read, but not their formats.
        with suppress(Malformed):
            sheets = read_workbook(data, with_formats=True)
    return [(clean(name), _rows(cells)) for name, cells in sheets.items()]


def _rows(cells: list[FilledCell]) -> list[GridRow]:
    rows: dict[int, dict[int, str]] = {}
    for cell in cells:
        if cell.kind != "error" and (text := clean(_with_its_zeros(cell))):
            rows.setdefault(cell.row, {})[cell.column] = text
    return [GridRow(number, row) for number, row in rows.items()]


def _with_its_zeros(cell: FilledCell) -> str:
    """Return a cell's text. An ID that is stored as a number has its leading zeros only in its format."""
    if not (cell.text.isdigit() and "00" in cell.number_format and _PADDED.fullmatch(cell.number_format)):
        return cell.text
    first, *others = re.sub(r'["\\]', "", cell.number_format).split("0")
    digits = cell.text.zfill(len(others))
    spare = len(digits) - len(others)
    return first + digits[:spare] + "".join(digit + after for digit, after in zip(digits[spare:], others, strict=True))
