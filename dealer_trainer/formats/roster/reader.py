"""Reading a roster: telling its format, splitting it into rows, and picking out the names."""

import re
from collections import defaultdict
from itertools import dropwhile, islice, takewhile

from ..names import LONGEST_NAME, name_key
from ..text import MOST_BYTES, Malformed, decode
from .cells import Row, split_rows
from .headers import TOP_ROWS, find_header
from .workbook import read_sheets

MOST_NAMES = 1000
MOST_TEXT = 1_000_000

_SAMPLE = 20_000
_OTHER_FORMATS = re.compile(rb"\xd0\xcf\x11\xe0|%PDF|\{\\rtf|(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)", re.I)
_BULLET = re.compile(r"^(?:[-*+–—>] |[•◦▪●○·‣\uf0b7] ?|[(#]?\d{1,4}(?: ?[-–.):]+ ?| )(?=[^\W\d]))")
_ADDRESS = re.compile(r"(?: [-–:])? [<(]?[^ @]+@[^ @]+$")
_DATA = re.compile(r"[\d .,:/()+–—%€$#?*_•◦▪●○·‣\uf0b7-]*|[^ @]+@[^ @]+|https?://.*")
_REMARK = re.compile(r"#|total\b", re.I)
_TITLE = re.compile(
    r"\b(roster|class|classe|course|cours|liste|training|formation|session|group|groupe|promotion|school|ecole|"
    r"trainees|students|stagiaires|eleves|report|export|exported|generated|(19|20)\d\d)\b|:"
)


def read_roster(data: bytes) -> list[str]:
    """The names in an uploaded file: an xlsx workbook or separated text, told apart by content."""
    if data.startswith(b"PK\x03\x04"):
        _check_size(data, MOST_BYTES)
        return _checked_names(_workbook_names(read_sheets(data)))
    if _OTHER_FORMATS.match(data):
        raise Malformed("not-a-roster")
    _check_size(data, MOST_TEXT)
    try:
        text = decode(data)
    except Malformed as error:
        raise Malformed("not-a-roster") from error
    if re.search(r"[\x01-\x08\x0e-\x19]", text):
        raise Malformed("not-a-roster")
    return _checked_names(_names(_text_rows(text, pasted=False)))


def read_pasted(text: str) -> list[str]:
    _check_size(text, MOST_TEXT)
    return _checked_names(_names(_text_rows(text.replace("\ufeff", ""), pasted=True)))


def _check_size(content: bytes | str, most: int) -> None:
    if len(content) > most:
        raise Malformed("too-large", megabytes=most // 1_000_000)


def _checked_names(names: list[tuple[int, str]]) -> list[str]:
    if not names:
        raise Malformed("no-names")
    if len(names) > MOST_NAMES:
        raise Malformed("too-many-names", most=MOST_NAMES)
    for row, name in names:
        if len(name) > LONGEST_NAME:
            raise Malformed("name-too-long", row=row, longest=LONGEST_NAME, value=name)
    return [name for _, name in names]


def _workbook_names(sheets: list[list[Row]]) -> list[tuple[int, str]]:
    """The names on the first sheet with a header over several, or else on the longest: a cover has few lines."""
    found = []
    for rows in sheets:
        names, headed = _names(rows), find_header(rows) is not None
        if headed and len(names) > 1:
            return names
        found.append((headed and bool(names), names))
    return max(found, key=lambda sheet: (sheet[0], len(sheet[1])), default=(False, []))[1]


def _text_rows(text: str, *, pasted: bool) -> list[Row]:
    text = "\n".join(text.splitlines())
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*$', text, re.I | re.M):
        return list(split_rows(text[declared.end() :], declared[1]))
    tops = {separator: list(islice(split_rows(text[:_SAMPLE], separator), TOP_ROWS)) for separator in "\t;|,:"}
    headed = [
        (header.rank, separator)
        for separator, top in tops.items()
        if (header := find_header(top)) and len(top[header.position].cells) > 1
        # The colon of a title such as "Name: Stud class" separates nothing.
        if separator != ":" or all(len(row.cells) > 1 for row in top[header.position :])
    ]
    if headed:
        return list(split_rows(text, min(headed, key=lambda found: found[0])[1]))
    for separator in "\t;|":
        if separator in text and (2 * text.count(separator) >= len(tops[separator]) or "," not in text):
            return list(split_rows(text, separator))
    rows = list(split_rows(text, ","))
    # People type a space after a comma, and programs do not.
    if text.count(", ") > len(re.findall(r",\S", text)):
        return _rejoined(rows, ", ")
    return _rejoined(rows, " ") if pasted and max((len(row.cells) for row in rows), default=0) < 3 else rows


def _rejoined(rows: list[Row], comma: str) -> list[Row]:
    """Put each row of a typed list back into one cell, since the comma of "Last, First" belongs to the name."""
    if len(rows) == 1 and len(cells := rows[0].cells.values()) > 2 and all(" " in cell for cell in cells):
        return [Row(rows[0].number, {0: cell}) for cell in cells]
    joined = []
    for row in rows:
        first, *rest = list(dropwhile(_DATA.fullmatch, row.cells.values())) or [""]
        joined.append(Row(row.number, {0: comma.join([first, *takewhile(_is_wordy, rest)])}))
    return joined


def _names(rows: list[Row]) -> list[tuple[int, str]]:
    """The names in these rows, each with the number of its row."""
    if header := find_header(rows):
        columns, heading = header.columns, rows[header.position].cells
        # Printed and joined lists repeat their header.
        rows = [row for row in rows[header.position + 1 :] if any(row.cells.get(c) != heading[c] for c in columns)]
    else:
        rows = list(dropwhile(_is_title, rows))
        texts = [[cell for cell in row.cells.values() if not _DATA.fullmatch(cell)] for row in rows]
        # One text a line is a list, however unevenly it is indented.
        if all(len(cells) < 2 for cells in texts):
            rows = [Row(row.number, dict(enumerate(cells))) for row, cells in zip(rows, texts, strict=True)]
        columns = _guess_columns(rows)
    names = []
    for row in rows:
        parts = [_name_part(row.cells.get(column, "")) for column in columns]
        name = " ".join(part for part in parts if not _DATA.fullmatch(part))
        if name and not _REMARK.match(name):
            names.append((row.number, name))
    return names


def _guess_columns(rows: list[Row]) -> list[int]:
    """The columns that hold the name: the first of words, and the next too when that holds only half a name."""
    columns = defaultdict(list)
    for row in rows:
        for column, cell in row.cells.items():
            if not _DATA.fullmatch(bare := _name_part(cell)):
                columns[column].append(bare)
    most = max(map(len, columns.values()), default=0)
    filled = sorted(column for column, cells in columns.items() if 2 * len(cells) >= most)
    wordy = [column for column in filled if 2 * sum(map(_is_wordy, columns[column])) >= len(columns[column])]
    if len(wordy) > 1 and 2 * sum(" " not in cell for cell in columns[wordy[0]]) >= len(columns[wordy[0]]):
        return wordy[:2]
    return (wordy or filled)[:1]


def _is_title(row: Row) -> bool:
    first, *rest = row.cells.values()
    # A line of data may start with a date or a code that holds a year.
    if rest and " " not in first and not first.endswith(":"):
        return False
    return bool(_TITLE.search(name_key(_name_part(first)))) and not (rest and _DATA.fullmatch(first))


def _is_wordy(cell: str) -> bool:
    return not _DATA.fullmatch(cell) and not re.search(r"\d", cell)


def _name_part(cell: str) -> str:
    return _ADDRESS.sub("", _BULLET.sub("", cell))
