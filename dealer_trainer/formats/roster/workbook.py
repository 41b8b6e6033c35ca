"""The sheets of a workbook, as a roster's rows."""

from ..spreadsheets.workbook import NotAWorkbook, read_workbook
from ..spreadsheets.workbook_process import FilledCell
from ..text import Malformed
from .cells import GridRow, clean


def read_sheets(data: bytes) -> list[tuple[str, list[GridRow]]]:
    """Return the visible sheets with their names, in tab order."""
    try:
        sheets = read_workbook(data)
    except NotAWorkbook as error:
        raise Malformed("not-a-roster") from error
    return [(clean(name), _rows(cells)) for name, cells in sheets.items()]


def _rows(cells: list[FilledCell]) -> list[GridRow]:
    rows: dict[int, dict[int, str]] = {}
    for cell in cells:
        if text := clean(cell.text):
            rows.setdefault(cell.row, {})[cell.column] = text
    return [GridRow(number, row) for number, row in rows.items()]
