"""A roster, pasted or uploaded, as a grid with a guess at who is on it."""

from .headers import Columns
from .identifiers import IdentifierColumns, Identifiers, identifiers_in
from .reader import MOST_NAMES, MOST_TEXT, MOST_WORKBOOK_BYTES, read_pasted, read_roster
from .sheet import LeftOut, Line, Sheet
