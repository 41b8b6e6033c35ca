"""Reading a roster: telling its format, and guessing which sheet holds the class."""

import re
from dataclasses import replace
from itertools import islice

from ..spreadsheets.workbook import MOST_CELLS
from ..text import Malformed, decode, too_large, unfenced
from .headers import Columns
from .mail import mail_rows
from .sheet import Sheet
from .text_rows import list_rows, table_rows
from .workbook import read_sheets

MOST_NAMES = 1000
# With its titles, totals and page footers.
MOST_ROWS = 2000
MOST_OTHER_SHEETS = 7
# Checked before the text is split. A cell may run over several lines.
MOST_LINES = 10 * MOST_ROWS
MOST_TEXT = 1_000_000
# With a logo.
MOST_WORKBOOK_BYTES = 5_000_000

_CELL = re.compile(r'[^\s,;|"][^\r\n\t,;|]*')
_LINE = re.compile(r'[^\s,;|"][^\r\n]*')
_OTHER_FORMATS = re.compile(rb"\xd0\xcf\x11\xe0|%PDF|\{\\rtf|(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)", re.I)


def read_roster(data: bytes) -> list[Sheet]:
    """The sheets of an uploaded file, the likeliest first: an xlsx workbook or separated text, told by content."""
    if data.startswith(b"PK\x03\x04"):
        _check_size(data, MOST_WORKBOOK_BYTES)
        sheets = [Sheet.guessed(rows[: MOST_ROWS + 1], title) for title, rows in read_sheets(data) if rows]
        best = _checked(max(sheets, key=_likelihood, default=Sheet.guessed([])))
        others = [sheet for sheet in sheets if sheet is not best and len(sheet.rows) <= MOST_ROWS][:MOST_OTHER_SHEETS]
        return [best, *(replace(sheet, taken=False) for sheet in others)]
    if _OTHER_FORMATS.match(data):
        raise Malformed("not-a-roster")
    _check_size(data, MOST_TEXT)
    try:
        text = decode(data)
    except Malformed as error:
        raise Malformed("not-a-roster") from error
    if re.search(r"[\x01-\x08\x0e-\x19]", text):
        raise Malformed("not-a-roster")
    return _read_text(text)


def read_pasted(text: str) -> list[Sheet]:
    _check_size(text, MOST_TEXT)
    return _read_text(text.replace("\ufeff", ""))


def _read_text(text: str) -> list[Sheet]:
    if _has_more(_CELL, text, MOST_CELLS):
        raise Malformed("too-many-cells", most=MOST_CELLS)
    if _has_more(_LINE, text, MOST_LINES):
        raise Malformed("too-many-rows", most=MOST_ROWS)
    text = unfenced("\n".join(text.splitlines()))
    if (rows := table_rows(text)) is None and (recipients := mail_rows(text)):
        return [_checked(Sheet(recipients[: MOST_ROWS + 1], Columns(0), None))]
    return [_checked(Sheet.guessed((rows or list_rows(text))[: MOST_ROWS + 1]))]


def _has_more(pattern: re.Pattern[str], text: str, most: int) -> bool:
    return any(islice(pattern.finditer(text), most, None))


def _check_size(content: bytes | str, most: int) -> None:
    if len(content) > most:
        raise too_large(most)


def _checked(sheet: Sheet) -> Sheet:
    if not sheet.rows:
        raise Malformed("no-names")
    if len(sheet.names) > MOST_NAMES:
        raise Malformed("too-many-names", most=MOST_NAMES)
    if len(sheet.rows) > MOST_ROWS:
        raise Malformed("too-many-rows", most=MOST_ROWS)
    return sheet


def _likelihood(sheet: Sheet) -> tuple[bool, int]:
    """The first sheet with a header over several names is best, and else the longest: a cover has few lines."""
    count, headed = len(sheet.names), sheet.header is not None
    return headed and count > 0, min(count, 2) if headed else count
