"""Splitting a roster's text into rows and cells, whatever parts them."""

import re
from itertools import dropwhile, islice, takewhile

from ..names import LONGEST_NAME
from ..spreadsheets.separated import DECLARED_SEPARATOR
from .cells import GridRow, is_data, is_wordy, split_rows
from .headers import TOP_ROWS, find_header
from .person_names import are_first_names, name_part

_SAMPLE = 20_000
# A printed table lines its columns up with spaces.
_GAP = re.compile(r"(?<=\S) {2,}+(?=\S)")
_NUMBERED = re.compile(r"\d{1,3}[.)] +[^\W\d]")
_PARTICLE = re.compile(r"(?:de|del|della|da|du|des|dos|la|le|van|von|st\.?) ", re.I)


def table_rows(text: str) -> list[GridRow] | None:
    """The rows of a text that names its separator, or has a header that shows it. Else None."""
    if declared := DECLARED_SEPARATOR.match(text):
        return list(split_rows(text[declared.end() :], declared[1]))
    tops = {separator: list(islice(split_rows(text[:_SAMPLE], separator), TOP_ROWS)) for separator in "\t;|,:"}
    headed = [
        (header.rank, separator)
        for separator, top in tops.items()
        if (header := find_header(top)) and len(top[header.position].cells) > 1
        # The colon of a title such as "Name: Stud class" separates nothing.
        if separator != ":" or all(len(row.cells) > 1 for row in top[header.position :])
    ]
    if headed and not _is_lined_up(text):
        return list(split_rows(text, min(headed, key=lambda found: found[0])[1]))
    return None


def list_rows(text: str) -> list[GridRow]:
    """The rows of any other text, as it was typed or printed."""
    if _is_lined_up(text):
        return _down_the_columns(list(split_rows(_GAP.sub("\t", text), "\t")))
    for separator in "\t;|":
        if separator in text:
            rows = list(split_rows(text, separator))
            if 2 * text.count(separator) < min(len(rows), TOP_ROWS) and "," in text:
                continue
            return _side_by_side(rows, fewest=4 if separator == "\t" else 3) or rows
    rows = list(split_rows(text, ","))
    if people := _side_by_side(rows, fewest=3):
        return people
    # People type a space after a comma, and programs do not.
    typed = text.count(", ") > len(re.findall(r",\S", text))
    return _rejoined(rows) if typed and not _start_with_whole_names(rows) else rows


def _down_the_columns(rows: list[GridRow]) -> list[GridRow]:
    """A row for each name of a numbered list that is printed in several columns. Other rows stay as they are."""
    if not any(len(row.cells) > 1 and all(map(_NUMBERED.match, row.cells.values())) for row in rows):
        return rows
    cells = sorted((column, row.number, cell) for row in rows for column, cell in row.cells.items())
    return [GridRow(number, {0: cell}) for number, (_column, _line, cell) in enumerate(cells, 1)]


def _is_lined_up(text: str) -> bool:
    lines = [line for line in text[:_SAMPLE].split("\n") if line.strip()]
    gapped = [line for line in lines if _GAP.search(line) and not re.search(r"[\t;|]|,\S|,  | ,", line)]
    if any(len(_NUMBERED.findall(line)) > 1 for line in gapped):
        return True
    return len(gapped) > 1 and 5 * len(gapped) >= 2 * len(lines)


def _side_by_side(rows: list[GridRow], fewest: int) -> list[GridRow]:
    """A row for each name, where several stand on a line. Of single words it takes `fewest`: two may be one name."""
    cells = [part for row in rows for cell in row.cells.values() for part in re.split(r"(?:^| )(?:and|et|&) ", cell)]
    cells = list(filter(None, cells))
    whole_names = all(" " in cell and not _PARTICLE.match(cell) for cell in cells)
    if len(rows) == 1:
        listed = len(cells) >= fewest or (len(cells) > 1 and whole_names)
    else:
        listed = whole_names and len(set(cells)) == len(cells) and len({len(row.cells) for row in rows}) > 1
        listed = listed and len(rows[0].cells) > 2
    listed = listed and all(len(cell) <= LONGEST_NAME and is_wordy(cell) for cell in cells)
    return [GridRow(number, {0: cell}) for number, cell in enumerate(cells, 1)] if listed else []


def _start_with_whole_names(rows: list[GridRow]) -> bool:
    """Whether what follows each comma is another fact about a person, and not the rest of their name."""
    split = [list(row.cells.values()) for row in rows if len(row.cells) > 1]
    several_words = all(" " in (first := name_part(cells[0])) and not _PARTICLE.match(first) for cells in split)
    return len(split) > 1 and several_words and not are_first_names([cells[1] for cells in split])


def _rejoined(rows: list[GridRow]) -> list[GridRow]:
    """Put the words of each row of a typed list back into one cell, since "Last, First" is one name."""
    joined = []
    for row in rows:
        first, *rest = list(dropwhile(is_data, row.cells.values())) or list(row.cells.values())
        more = list(takewhile(lambda cell: is_wordy(name_part(cell)), rest))
        joined.append(GridRow(row.number, dict(enumerate([", ".join([first, *more]), *rest[len(more) :]]))))
    return joined
