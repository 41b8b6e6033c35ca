"""Tables written for spreadsheets, where text never runs as a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from babel.numbers import get_decimal_symbol
from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

# No formula, though it starts as one.
NO_VALUE = "-"

_LONGEST_TITLE = 31
_NARROWEST, _WIDEST = 8, 60
# XML cannot hold these, even escaped.
_ILLEGAL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@]")


def write_csv(rows: Rows, language: str) -> bytes:
    """Write rows as CSV, as Excel expects it in that language.

    Text that would run as a formula gets an apostrophe in front.
    """
    point = get_decimal_symbol(language)
    separator = ";" if point == "," else ","
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([_csv_cell(_writable(cell), point) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    # A workbook must have a sheet.
    for title, rows in (sheets or {"": []}).items():
        sheet = book.create_sheet(_title(title, book.sheetnames))
        sheet.freeze_panes = "A2"
        widths: dict[int, int] = {}
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(map(_writable, row), 1):
                cell = sheet.cell(number, column, value)
                if isinstance(value, str):
                    cell.data_type = "s"
                    # Keeps it text when someone edits the cell, too.
                    cell.quotePrefix = bool(_FORMULA.match(value))
                if number == 1:
                    cell.font = Font(name=cell.font.name, size=cell.font.size, bold=True)
                shown = f"{value:g}" if isinstance(value, float) else str(value)
                widths[column] = max(widths.get(column, _NARROWEST), len(shown) + 2)
        for column, width in widths.items():
            sheet.column_dimensions[get_column_letter(column)].width = min(width, _WIDEST)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _writable(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _ILLEGAL.sub("\ufffd", cell)
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def _csv_cell(cell: Cell, point: str) -> Cell:
    if isinstance(cell, str):
        return f"'{cell}" if _FORMULA.match(cell) and cell != NO_VALUE else cell
    return str(cell).replace(".", point) if isinstance(cell, float) else cell


def _title(wanted: str, taken: list[str]) -> str:
    """The nearest free sheet title that Excel accepts.

    Excel bans some signs, reserves "History", ignores case, and counts length in UTF-16.
    """
    base = " ".join(re.sub(r"[\\/*?:\[\]]", " ", _ILLEGAL.sub(" ", wanted)).split()).strip("' ") or "1"
    used = {title.casefold() for title in [*taken, "History"]}
    suffixes = (f" ({copy})" if copy > 1 else "" for copy in count(1))
    units = base.encode("utf-16-le")
    titles = (
        units[: 2 * (_LONGEST_TITLE - len(end))].decode("utf-16-le", "ignore").rstrip("' ") + end for end in suffixes
    )
    return next(title for title in titles if title.casefold() not in used)
