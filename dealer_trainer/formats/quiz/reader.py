"""Reading a quiz: telling by its content whether it is a workbook, separated text or typed text."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, islice

from ...errors import Refusal
from ...i18n import N_
from ..spreadsheets.separated import DECLARED_SEPARATOR, separated_rows
from ..spreadsheets.workbook import NotAWorkbook, read_workbook
from ..spreadsheets.workbook_process import FilledCell
from ..text import Malformed, decode, too_large
from .columns import MOST_COLUMNS
from .lines import labelled_lines
from .results import MOST_QUESTIONS, MOST_UNREAD, Quiz, gathered, no_questions, too_many_questions, unread
from .table import TOP_ROWS, Row, has_header, read_table
from .typed import read_typed

MOST_QUIZ_BYTES = 1_000_000
MOST_ROWS = MOST_QUESTIONS + MOST_UNREAD
# With the blank ones.
MOST_LINE_BREAKS = 50_000

_SEPARATORS = "\t;,|"
_SAMPLE = 20_000
_OTHER_FORMATS = re.compile(rb"\xd0\xcf\x11\xe0|%PDF|\{\\rtf|(\xef\xbb\xbf)?\s*+<(\?xml|!doctype|html|table)", re.I)
_OTHER_FORMAT = N_(
    "This kind of file cannot be read. Open it, copy its text and paste it here, or save a spreadsheet as .xlsx or CSV."
)
_NO_HEADER = N_("The table needs a row of headings above its questions, such as Question, A, B, C, D and Answer.")


def read_quiz(data: bytes) -> Quiz:
    """Read an uploaded file: typed text, separated text or an xlsx workbook."""
    if _OTHER_FORMATS.match(data):
        raise Refusal(_OTHER_FORMAT)
    if len(data) > MOST_QUIZ_BYTES:
        raise too_large(MOST_QUIZ_BYTES)
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data)
    try:
        text = decode(data)
    except Malformed as error:
        raise Refusal(_OTHER_FORMAT) from error
    return read_pasted_quiz(text)


def read_pasted_quiz(text: str) -> Quiz:
    """Read typed text, or cells that were copied from a spreadsheet."""
    if len(text) > MOST_QUIZ_BYTES:
        raise too_large(MOST_QUIZ_BYTES)
    text = re.sub(r"\r\n?", "\n", text.replace("\ufeff", ""))
    if len(text.splitlines()) > MOST_LINE_BREAKS:
        raise too_many_questions()
    if declared := DECLARED_SEPARATOR.match(text):
        text = text[declared.end() + 1 :]
    for separator in _SEPARATORS:
        if has_header(_text_rows(text[:_SAMPLE], separator)):
            return gathered(read_table(_limited(_text_rows(text, separator))), by_rows=True)
    if _is_table(text[:_SAMPLE]):
        raise Refusal(_NO_HEADER)
    return gathered(read_typed(text), by_rows=False)


def _text_rows(text: str, separator: str) -> Iterator[Row]:
    for number, texts in enumerate(separated_rows(text, separator), 1):
        filled = (FilledCell(number, column, cell) for column, cell in enumerate(texts) if cell.strip())
        # One cell too many is enough for the row to be reported.
        cells = {cell.column: cell for cell in islice(filled, MOST_COLUMNS + 1)}
        if cells:
            yield Row(number, cells, len(texts))


def _is_table(text: str) -> bool:
    """Whether most lines have the cells of a whole question, and none is a typed choice."""
    if any(line.kind in ("choice", "answer") for line in labelled_lines(text)):
        return False
    for separator in _SEPARATORS:
        rows = list(islice(_text_rows(text, separator), TOP_ROWS))
        if 2 * sum(len(row.cells) > 3 for row in rows) > len(rows):
            return True
    return False


def _read_workbook(data: bytes) -> Quiz:
    """Read the first sheet that has a header, and report the others."""
    sheets = _sheets(data)
    if not sheets:
        raise no_questions()
    name = next((name for name, rows in sheets.items() if has_header(rows)), None)
    if name is None:
        raise Refusal(_NO_HEADER)
    message = N_("Only one sheet is read, “%(value)s”. Send any other on its own.")
    others = [unread(1, other, Refusal(message, value=name)) for other in sheets if other != name]
    return gathered(chain(others, read_table(_limited(iter(sheets[name])))), by_rows=True)


def _sheets(data: bytes) -> dict[str, list[Row]]:
    """Return the visible sheets that hold something."""
    try:
        book = read_workbook(data, with_formats=True)
    except NotAWorkbook as error:
        raise Refusal(_OTHER_FORMAT) from error
    except Malformed as error:
        message = N_("The workbook is damaged, or too large to read. Copy its questions and paste them here.")
        raise Refusal(message) from error
    sheets = {name: list(_sheet_rows(cells)) for name, cells in book.items()}
    return {name: rows for name, rows in sheets.items() if rows}


def _sheet_rows(cells: list[FilledCell]) -> Iterator[Row]:
    filled = (cell for cell in cells if cell.text.strip())
    for number, row in groupby(filled, key=lambda cell: cell.row):
        yield Row(number, {cell.column: cell for cell in row})


def _limited(rows: Iterator[Row]) -> list[Row]:
    kept = list(islice(rows, MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise too_many_questions()
    return kept
