"""The cells of an xlsx workbook.

Read here because openpyxl fills in every cell that a sheet claims to span, and trusts the sizes that a zip declares.
"""

import io
import posixpath
import re
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from openpyxl.utils import column_index_from_string

from ..text import Malformed
from .cells import MOST_CELLS, Row, clean

MOST_UNPACKED = 5_000_000

_DAMAGE = (BadZipFile, ParseError, zlib.error, EOFError, LookupError, OSError, OverflowError, RuntimeError, ValueError)


class _Builder(TreeBuilder):
    def doctype(self, *_: object) -> None:
        # No spreadsheet writes one, and its entities could swell past the limit.
        raise Malformed("damaged-workbook")


class _Package:
    """A workbook's zip, read within a size limit. Only the parts that are read count, so a logo does no harm."""

    def __init__(self, data: bytes) -> None:
        self.archive = ZipFile(io.BytesIO(data))
        self.room = MOST_UNPACKED
        # A cell and its value are two. In memory, an element can take a hundred times its size.
        self.elements_left = 2 * MOST_CELLS

    def read(self, path: str) -> Element:
        info = self.archive.getinfo(path)
        # Charged for the packed size too, as many sheets may point to one part.
        self.room -= max(info.file_size, info.compress_size)
        if self.room < 0:
            raise Malformed("workbook-too-large", megabytes=MOST_UNPACKED // 1_000_000)
        # Other methods are unpacked whole, whatever size is asked for.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Malformed("damaged-workbook")
        parser = XMLParser(target=_Builder())
        with self.archive.open(info) as part:
            while chunk := part.read(100_000):
                self.elements_left -= chunk.count(b"<") - chunk.count(b"</")
                if self.elements_left < 0:
                    raise Malformed("too-many-cells", most=MOST_CELLS)
                parser.feed(chunk)
        root: Element = parser.close()
        return root


def read_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    """The visible sheets with their names, in tab order. Dates come as numbers, and formulas as their last result."""
    try:
        return list(_sheets(_Package(data)))
    except _DAMAGE as error:
        raise Malformed("damaged-workbook") from error


def _sheets(package: _Package) -> Iterator[tuple[str, list[Row]]]:
    if "xl/workbook.xml" not in package.archive.namelist():
        raise Malformed("not-a-roster")
    paths: dict[str, str] = {}
    strings: list[str] = []
    for link in package.read("xl/_rels/workbook.xml.rels"):
        path = paths[link.attrib["Id"]] = posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))[1:]
        if link.attrib["Type"].endswith("/sharedStrings"):
            strings = [_text(item) for item in package.read(path)]
    for sheet in package.read("xl/workbook.xml").iterfind("{*}sheets/{*}sheet"):
        if sheet.get("state", "visible") == "visible":
            ids = {name.rpartition("}")[2]: value for name, value in sheet.items()}
            yield clean(sheet.get("name", "")), list(_rows(package.read(paths[ids["id"]]), strings))


def _rows(sheet: Element, strings: list[str]) -> Iterator[Row]:
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number, column, cells = int(row.get("r", number + 1)), -1, {}
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) - 1 if letters else column + 1
            if text := _value(cell, strings):
                cells[column] = text
        if cells:
            yield Row(number, cells)


def _value(cell: Element, strings: list[str]) -> str:
    kind, value = cell.get("t"), cell.findtext("{*}v")
    if (inline := cell.find("{*}is")) is not None:
        return _text(inline)
    if value:
        return strings[int(value)] if kind == "s" else "" if kind == "e" else clean(value)
    # A script that writes the text "=1+1" makes a formula, which has no result until a spreadsheet opens it.
    formula = cell.findtext("{*}f")
    return clean(f"={formula}") if formula and kind != "str" else ""


def _text(item: Element) -> str:
    # Not every <t>: some hold a pronunciation.
    text = "".join(run.text or "" for path in ("{*}t", "{*}r/{*}t") for run in item.iterfind(path))
    return clean(re.sub(r"_x([0-9A-Fa-f]{4})_", lambda escape: chr(int(escape[1], 16)), text))
