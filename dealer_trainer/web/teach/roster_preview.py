"""A roster as its instructor checks it: the file's grid, with a tick and a name on each row."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from flask import request
from openpyxl.utils import get_column_letter

from ...errors import Refusal
from ...formats.names import name_key
from ...formats.roster import Columns, IdentifierColumns, Identifiers, LeftOut, Line, Sheet, identifiers_in
from ...formats.roster.cells import is_wordy, words_of
from ...school.classes import enrolments, identifiers, rosters
from ...school.storage.tables import Classroom, Enrolment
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
    identifiers: Identifiers
    note: str = ""
    # Why an email or an ID number of its own is not kept.
    not_kept: list[Refusal] = field(default_factory=list)
    # Someone already in the class, to whom it only adds an email or an ID number.
    completes: Enrolment | None = None
    # Why it cannot be added as it stands.
    refusal: Refusal | None = None

    @property
    def listed(self) -> rosters.Listed:
        return rosters.Listed(self.name, self.line.surname, self.identifiers)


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
    trainees = enrolments.trainees(db(), classroom)
    _match_to_class([row for row in rows.values() if row.ticked], trainees, sent)
    ticked = {key: row.name for key, row in rows.items() if row.ticked and not row.completes}
    for key, earlier in rosters.namesakes(db(), classroom, ticked).items():
        row = rows[key]
        row.note = _("Already in this class.") if earlier is None else _("The same name is listed above.")
        if not sent:
            row.ticked = False
            row.note += " " + _("If this is someone else, tick the row and add an initial.")
        elif not row.refusal:
            row.refusal = Refusal(N_("Two trainees cannot have one name. Add an initial, or untick this row."))
    if not sent:
        _untick_turned_round(trainees, rows.values())
    _drop_shared([row for row in rows.values() if row.ticked], trainees)
    return shown


def _match_to_class(rows: list[PreviewRow], trainees: list[Enrolment], sent: bool) -> None:
    """Find the rows that are someone in the class: by name, to complete them; or by their email or ID number."""
    by_name = {trainee.login: trainee for trainee in trainees}
    times_listed = Counter(name_key(row.name) for row in rows)
    holders = identifiers.Holders(trainees)
    for row in rows:
        if trainee := by_name.get(name_key(row.name)):
            if times_listed[name_key(row.name)] == 1 and rosters.can_complete(trainee, row.identifiers):
                row.completes = trainee
                row.note = _("Already in this class. This only adds what is shown here.")
        elif not sent and (holder := next(filter(None, map(holders.of, Identifiers._fields, row.identifiers)), None)):
            row.ticked = False
            row.note = _("Already in this class as %(name)s?", name=holder.name)


def _drop_shared(rows: list[PreviewRow], trainees: list[Enrolment]) -> None:
    """Take off each row an email or ID number that cannot be kept. One that two rows share is neither's."""
    holders = identifiers.Holders(trainees)
    for part, check in identifiers.CHECKS.items():
        times_listed = Counter(getattr(row.identifiers, part).casefold() for row in rows)
        for row in rows:
            try:
                value = check(getattr(row.identifiers, part))
                if (holder := holders.of(part, value)) and holder is not row.completes:
                    raise identifiers.already_held(holder, value)
                if value and times_listed[value.casefold()] > 1:
                    raise Refusal(N_("“%(value)s” is on more than one row."), value=value)
            except Refusal as refusal:
                row.not_kept.append(refusal)
                row.identifiers = row.identifiers._replace(**{part: ""})


def _untick_turned_round(trainees: list[Enrolment], rows: Iterable[PreviewRow]) -> None:
    """Untick a name that the class has in another order. It may be someone else's, so it can be ticked again."""
    enrolled = {tuple(sorted(words_of(one.name))): one.name for one in trainees}
    for row in rows:
        if row.ticked and not row.completes and (name := enrolled.get(tuple(sorted(words_of(row.name))))):
            row.ticked, row.note = False, _("Already in this class as %(name)s?", name=name)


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
