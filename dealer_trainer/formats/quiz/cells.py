"""A cell's text as its writer saw it. A spreadsheet keeps “10%” as 0.1, and turns “1-5” into a date."""

import re

from openpyxl.utils import get_column_letter

from ...errors import Refusal
from ...i18n import N_
from ..spreadsheets.workbook_process import FilledCell

_MONTH = r"(?:jan|feb|f[ée]v|mar|apr|avr|ma[yi]|ju[nl]|jui|aug|ao[uû]|sep|oct|nov|d[eé]c)[a-zû]{0,2}\.?"
# How such a date or time comes out when the sheet is copied, or saved as CSV.
_SAVED_DATE = re.compile(
    rf"\d\d?-{_MONTH}(?:-\d\d)?|{_MONTH}-\d\d?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|"
    r"(?:19|20)\d\d-\d\d-\d\d(?: 00:00:00)?|\d+:\d\d:00(?: [ap]m)?",
    re.I,
)
_SAVED_ERROR = re.compile(r"#(?:NAME\?|NOM ?\?|VALUE!|VALEUR!|REF!|DIV/0!|N/A|ERROR!)")
# In a number format: padding, a colour, the locale of a currency sign, and the quoting of plain text.
_NOT_SHOWN = re.compile(r'[_*].|\[\$(?=[^\]])|-[\w-]*+\]|\[\w*+\]|[\]"\\]')
_PLAIN_FORMAT = re.compile(r"([^#0?]*+)[#0][#0, ]*?(?<! )(?:\.(0*+)#*+)?([^#0?,.]*+)")
_LONGEST_FORMAT = 60
_LAST_COLUMN = 16_384


def shown(cell: FilledCell, false_and_true: tuple[str, str]) -> str:
    """Return what a cell shows, or raise a refusal if what was typed in it is lost."""
    text = cell.text.strip()
    if cell.kind == "boolean":
        return false_and_true[int(text)]
    if cell.kind == "date" or _SAVED_DATE.fullmatch(text):
        message = N_(
            "Cell %(cell)s has a date or a time, “%(value)s”, which a spreadsheet makes of text such as 1-5. "
            "Format the cell as text and type it again, or write a real date in words."
        )
        raise Refusal(message, cell=address(cell), value=text)
    if cell.kind == "error" or _SAVED_ERROR.fullmatch(text):
        raise _retype(cell)
    return _number(cell) if cell.kind == "number" else text


def address(cell: FilledCell) -> str:
    """Return a cell's name, such as C4. Separated text can run past the last column that has letters."""
    return f"{get_column_letter(min(cell.column + 1, _LAST_COLUMN))}{cell.row}"


def _number(cell: FilledCell) -> str:
    """Return a number with the decimals and the signs of its format, such as $ or %. It is never rounded."""
    if cell.number_format.lower() in ("", "general", "@"):
        return cell.text
    pattern = cell.number_format.partition(";")[0]
    plain = _PLAIN_FORMAT.fullmatch(_NOT_SHOWN.sub("", pattern)) if len(pattern) <= _LONGEST_FORMAT else None
    if not plain:
        raise _retype(cell)
    before, decimals, after = plain.groups("")
    value = float(cell.text) * (100 if "%" in before + after else 1)
    exact = f"{value:.14g}"
    padded = f"{value:.{len(decimals)}f}"
    return f"{before}{padded if float(padded) == float(exact) else exact}{after}".strip()


def _retype(cell: FilledCell) -> Refusal:
    message = N_("Cell %(cell)s has lost what was typed in it. Format the cell as text and type it again.")
    return Refusal(message, cell=address(cell))
