"""The script that `workbook.py` runs: it takes a workbook on standard input, and prints its filled cells as JSON."""

import io
import json
import sys
from collections.abc import Iterator
from typing import Literal, NamedTuple

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY = 250_000_000
MOST_CHARACTERS = 5_000_000
# Exit statuses. Any other failure means that the workbook took too much memory.
DAMAGED = 10
TOO_MANY_CELLS = 11
WITH_FORMATS = "--with-formats"


class FilledCell(NamedTuple):
    # From 1.
    row: int
    # From 0.
    column: int
    text: str
    # A time of day and a duration count as dates.
    kind: Literal["text", "number", "boolean", "date", "error"] = "text"
    number_format: str = ""


def main(most_cells: int, with_formats: bool) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    data = sys.stdin.buffer.read()
    try:
        sheets = _visible_sheets(CalamineWorkbook.from_filelike(io.BytesIO(data)))
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise
        sys.exit(DAMAGED)
    texts = [cell.text for cells in sheets.values() for cell in cells]
    if len(texts) > most_cells or sum(map(len, texts)) > MOST_CHARACTERS:
        sys.exit(TOO_MANY_CELLS)
    if with_formats:
        sheets = _with_formats(sheets, data)
    print(json.dumps(sheets))


def _visible_sheets(book: CalamineWorkbook) -> dict[str, list[FilledCell]]:
    return {
        tab.name: list(_filled_cells(book.get_sheet_by_name(tab.name)))
        for tab in book.sheets_metadata
        if tab.visible == SheetVisibleEnum.Visible and tab.typ == SheetTypeEnum.WorkSheet
    }


def _filled_cells(sheet: CalamineSheet) -> Iterator[FilledCell]:
    top, left = sheet.start or (0, 0)
    for number, row in enumerate(sheet.to_python(), top + 1):
        for column, value in enumerate(row, left):
            if isinstance(value, float | int):
                yield FilledCell(number, column, f"{value:.15g}", "boolean" if isinstance(value, bool) else "number")
            elif value != "":
                yield FilledCell(number, column, str(value), "text" if isinstance(value, str) else "date")


def _with_formats(sheets: dict[str, list[FilledCell]], data: bytes) -> dict[str, list[FilledCell]]:
    """Add what calamine does not tell: that 0.1 shows as 10%, and that a cell shows an error instead of nothing."""
    # Imported here, since it takes longer than reading a roster does.
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formatted = {}
    for name, cells in sheets.items():
        by_place = {(cell.row, cell.column): cell for cell in cells}
        sheet = book[name]
        # Some programs declare a wrong size for the sheet.
        sheet.reset_dimensions()
        for number, row in enumerate(sheet.iter_rows(), 1):
            for column, shown in enumerate(row):
                place = (number, column)
                if shown.data_type == "e":
                    by_place[place] = FilledCell(number, column, str(shown.value), "error")
                elif place in by_place and by_place[place].kind == "number":
                    by_place[place] = by_place[place]._replace(number_format=shown.number_format or "")
        formatted[name] = sorted(by_place.values())
    return formatted


if __name__ == "__main__":
    main(int(sys.argv[1]), WITH_FORMATS in sys.argv)
