"""A roster as its instructor checks it: the file's grid, with a tick and a name on each row."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from flask import request
from openpyxl.utils import get_column_letter

from ...errors import Refusal
from ...formats.roster import Columns, IdentifierColumns, LeftOut, Sheet, identifiers_in
from ...formats.roster.cells import is_wordy
from ...school.storage.tables import Classroom
from ...school.storage.texts import checked_name
from ..request import N_, _
from .roster_rows import PreviewRow, check_against_class

MOST_COLUMNS_SHOWN = 16
_WHY: dict[LeftOut, str] = {
    "header": N_("The column headings."),
    "title": N_("Looks like a title or a note."),
    "not-a-person": N_("Looks like a total, a footer or a test account."),
    "staff": N_("Listed as a teacher or a host."),
    "not-coming": N_("Listed as not coming."),
    "no-name": N_("No name in the chosen column."),
    "too-long": N_("Too long for a name."),
    "other-sheet": N_("On another sheet."),
}


@dataclass(frozen=True)
class PreviewSheet:
    sheet: Sheet
    # The column that holds each part, by the names in `Columns` and `IdentifierColumns`.
    chosen: dict[str, int | None]
    is_as_guessed: bool
    # The columns to show, each with its label.
    columns: dict[int, str]
    rows: list[PreviewRow]


def preview(classroom: Classroom, sheets: Sequence[Sheet]) -> list[PreviewSheet]:
    """Lay the sheets out under the columns in the address, ticked as guessed, or as the form was sent."""
    shown = [_laid_out(place, sheet) for place, sheet in enumerate(sheets)]
    rows = {row.key: row for sheet in shown for row in sheet.rows}
    if sent := request.method == "POST":
        ticks = set(request.form.getlist("row"))
        for key, row in rows.items():
            row.name, row.ticked = request.form.get(f"name-{key}", row.name), key in ticks
            row.refusal = _refusal_of(row.name) if row.ticked else None
    check_against_class(classroom, rows, sent)
    return shown


def _laid_out(place: int, sheet: Sheet) -> PreviewSheet:
    chosen = guessed = sheet.columns._asdict() | sheet.identifier_columns._asdict()
    if f"name-column-{place}" in request.args:
        chosen = {part: request.args.get(f"{part}-column-{place}", type=int) for part in guessed}
    known_by = IdentifierColumns(chosen["email"], chosen["id_number"])
    rows = []
    for index, line in enumerate(sheet.lines(Columns(chosen["name"], chosen["surname"]))):
        note = _(_WHY[line.left_out]) if line.left_out else ""
        own = identifiers_in(line.row, known_by)
        rows.append(PreviewRow(f"{place}-{index}", line, line.name, not line.left_out, own, note))
    heads = {} if sheet.header is None else sheet.rows[sheet.header].cells
    labels = {
        column: " · ".join(filter(None, (_letter(column), heads.get(column, "")[:40])))
        for column in _columns_to_show(sheet, guessed.values())
    }
    return PreviewSheet(sheet, chosen, chosen == guessed, labels, rows)


def _columns_to_show(sheet: Sheet, guessed: Iterable[int | None]) -> list[int]:
    """A gradebook may have a hundred columns. Those with words come first, since any of them could hold the name."""
    words = Counter({column: 0 for row in sheet.rows for column in row.cells})
    words.update(column for row in sheet.rows for column, cell in row.cells.items() if is_wordy(cell))
    ranked = sorted(words, key=lambda column: (column not in guessed, words[column] < 2, column))
    return sorted(ranked[:MOST_COLUMNS_SHOWN])


def _letter(column: int) -> str:
    # A spreadsheet's letters end at ZZZ.
    return get_column_letter(column + 1) if column < 18_000 else str(column + 1)


def _refusal_of(name: str) -> Refusal | None:
    try:
        checked_name(name)
    except Refusal as refusal:
        return refusal
    return None
