"""A roster as its instructor checks it: the file's grid, with a tick and a name on each row."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from flask import request
from openpyxl.utils import get_column_letter

from ...errors import Refusal
from ...formats.roster import Columns, LeftOut, Line, Sheet
from ...formats.roster.cells import is_wordy, words_of
from ...school.classes import enrolments, rosters
from ...school.storage.tables import Classroom
from ...school.storage.texts import checked_name
from ..request import N_, _, db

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


@dataclass
class PreviewRow:
    # Its value in the form.
    key: str
    line: Line
    name: str
    ticked: bool
    note: str = ""
    # Why it cannot be added as it stands.
    refusal: Refusal | None = None


@dataclass(frozen=True)
class PreviewSheet:
    sheet: Sheet
    chosen: Columns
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
    ticked = {key: row.name for key, row in rows.items() if row.ticked}
    for key, earlier in rosters.namesakes(db(), classroom, ticked).items():
        row = rows[key]
        row.note = _("Already in this class.") if earlier is None else _("The same name is listed above.")
        if not sent:
            row.ticked = False
            row.note += " " + _("If this is someone else, tick the row and add an initial.")
        elif not row.refusal:
            row.refusal = Refusal(N_("Two trainees cannot have one name. Add an initial, or untick this row."))
    if not sent:
        _untick_turned_round(classroom, rows.values())
    return shown


def _untick_turned_round(classroom: Classroom, rows: Iterable[PreviewRow]) -> None:
    """Untick a name that the class has in another order. It may be someone else's, so it can be ticked again."""
    enrolled = {tuple(sorted(words_of(one.name))): one.name for one in enrolments.trainees(db(), classroom)}
    for row in rows:
        if row.ticked and (name := enrolled.get(tuple(sorted(words_of(row.name))))):
            row.ticked, row.note = False, _("Already in this class as %(name)s?", name=name)


def _laid_out(place: int, sheet: Sheet) -> PreviewSheet:
    chosen = sheet.columns
    if f"name-column-{place}" in request.args:
        chosen = Columns(*(request.args.get(f"{part}-column-{place}", type=int) for part in Columns._fields))
    rows = [
        PreviewRow(
            f"{place}-{index}", line, line.name, not line.left_out, _(_WHY[why]) if (why := line.left_out) else ""
        )
        for index, line in enumerate(sheet.lines(chosen))
    ]
    heads = {} if sheet.header is None else sheet.rows[sheet.header].cells
    labels = {
        column: " · ".join(filter(None, (_letter(column), heads.get(column, "")[:40])))
        for column in _columns_to_show(sheet)
    }
    return PreviewSheet(sheet, chosen, labels, rows)


def _columns_to_show(sheet: Sheet) -> list[int]:
    """A gradebook may have a hundred columns. Those with words come first, since any of them could hold the name."""
    words = Counter({column: 0 for row in sheet.rows for column in row.cells})
    words.update(column for row in sheet.rows for column, cell in row.cells.items() if is_wordy(cell))
    ranked = sorted(words, key=lambda column: (column not in sheet.columns, words[column] < 2, column))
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
