"""The script that `workbook.py` runs: it takes a workbook on standard input, and prints its filled cells as JSON."""

import io
import json
import sys
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY = 250_000_000
MOST_CHARACTERS = 5_000_000
# Exit statuses. Any other failure means that the workbook took too much memory.
DAMAGED = 10
TOO_MANY_CELLS = 11

# Its row from 1, its column from 0, and its text.
FilledCell = tuple[int, int, str]


def main(most_cells: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        sheets = _visible_sheets(CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())))
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise
        sys.exit(DAMAGED)
    texts = [text for cells in sheets.values() for _row, _column, text in cells]
    if len(texts) > most_cells or sum(map(len, texts)) > MOST_CHARACTERS:
        sys.exit(TOO_MANY_CELLS)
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
                yield number, column, f"{value:.15g}"
            elif value != "":
                yield number, column, str(value)


if __name__ == "__main__":
    main(int(sys.argv[1]))
