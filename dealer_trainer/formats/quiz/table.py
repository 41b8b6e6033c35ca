"""Reading a spreadsheet with a question in each row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...errors import Refusal
from ...i18n import N_
from ..spreadsheets.workbook_process import FilledCell
from .answers import LETTERS, answered
from .cells import address, shown
from .columns import Columns, read_header
from .question import WrittenQuestion, checked
from .results import Reading, Unread, unread

TOP_ROWS = 50


class Row(NamedTuple):
    number: int
    # Those that hold something, by column.
    cells: dict[int, FilledCell]
    # How many cells a row of separated text has, with the empty ones.
    width: int = 0

    @property
    def texts(self) -> dict[int, str]:
        return {column: cell.text.strip() for column, cell in self.cells.items()}


def has_header(rows: Iterable[Row]) -> bool:
    return any(read_header(row.texts) for row, _place in zip(rows, range(TOP_ROWS), strict=False))


def read_table(rows: Sequence[Row]) -> Iterator[Reading]:
    """Read each row by the header above it. A second table may follow, with a header of its own."""
    columns = None
    usual_width = Counter(row.width for row in rows).most_common(1)[0][0]
    widest = usual_width
    by_position = True
    for row in rows:
        if header := read_header(row.texts):
            columns = header
            widest = max(usual_width, row.width)
            by_position = not _counts_from_zero(columns, rows)
            yield from _unknown_columns(row, columns)
        elif columns:
            yield _reading(row, columns, widest, by_position)
        elif row is not rows[0] or not _is_title(row):
            yield _unread(row, Refusal(N_("This row is above the column headings.")))


def _is_title(row: Row) -> bool:
    first, *others = row.texts.values()
    return not others and not first.endswith("?")


def _counts_from_zero(columns: Columns, rows: Sequence[Row]) -> bool:
    """Whether an answer is a 0 that no choice is. Then a 1 in another row may well mean the second choice."""
    answers = columns.known.get("answer", -1)
    zeros = (row for row in rows if answers in row.cells and row.cells[answers].text.strip() == "0")
    return any(list(row.texts.values()).count("0") == 1 for row in zeros)


def _unknown_columns(header: Row, columns: Columns) -> Iterator[Unread]:
    for head in columns.unknown.values():
        message = N_("The column “%(value)s” is left out, since its heading is not a known one.")
        yield unread(header.number, head, Refusal(message, value=head))


def _reading(row: Row, columns: Columns, widest: int, by_position: bool) -> Reading:
    try:
        _check_alignment(row, columns, widest)
        return row.number, _question(row, columns, by_position)
    except Refusal as cause:
        return _unread(row, cause)


def _check_alignment(row: Row, columns: Columns, widest: int) -> None:
    if row.width > widest:
        raise Refusal(N_("This row has more cells than the others. Put quotes around text that holds the separator."))
    for column, cell in row.cells.items():
        # A column of row numbers often has no heading, and stands first.
        if column not in columns.headed and not (column < min(columns.headed) and cell.text.strip().isdigit()):
            raise Refusal(N_("Cell %(cell)s is in a column with no heading."), cell=address(cell))
        if "\t" in cell.text and "\n" in cell.text:
            raise Refusal(N_("Cell %(cell)s may hold several rows. Look for a stray quote."), cell=address(cell))


def _question(row: Row, columns: Columns, by_position: bool) -> WrittenQuestion:
    filled = {field: row.cells[column] for field, column in columns.known.items() if column in row.cells}
    texts = {field: shown(cell, columns.false_and_true) for field, cell in filled.items()}
    prompt = texts.get("prompt", "")
    written = [texts.get(letter, "") for letter in LETTERS]
    while written and not written[-1]:
        written.pop()
    answers = [texts["answer"]] if "answer" in texts else []
    choices, right = answered(prompt, written, answers, by_position=by_position)
    notes = {field: texts.get(field, "") for field in ("explanation", "reference", "topic")}
    return checked(WrittenQuestion(prompt, choices, right, **notes))


def _unread(row: Row, cause: Refusal) -> Unread:
    return unread(row.number, " | ".join(row.texts.values()), cause)
