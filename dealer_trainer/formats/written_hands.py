"""A hand's own lines in a file, kept so that it can be sent back with its comments. A TOML parser drops them."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

import tomli_w

from .text import Raw

# A string that is never closed runs to the end of its line, so that no line is searched twice.
_STRING = r""" "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? """
_HEADER = re.compile(rf"\s*+\[\s*+(?P<name>[\w-]++|{_STRING})\s*+(?:\.(?P<inner>[^\]]++))?\]\s*+(?P<note>\#.*)?", re.X)
_STRING_OR_COMMENT = re.compile(rf"{_STRING} | (\#.*)", re.X)
_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


@dataclass(frozen=True)
class WrittenHand:
    fields: Mapping[str, Raw]
    lines: str
    # The comments at the head of a file of several hands.
    preamble: str = ""

    def as_file(self) -> str:
        """The hand as a `.phh` file: as written, or, if other programs could not read that, anew under its comments."""
        text = (self.preamble + self.lines).strip() + "\n"
        with suppress(ValueError, ArithmeticError, RecursionError):
            if tomllib.loads(text, parse_float=Decimal) == self.fields:
                return text
        return _comments(text) + tomli_w.dumps(self.fields)

    def with_field(self, name: str, value: Raw) -> "WrittenHand":
        """The hand with one field set. A line that gave it another value becomes a comment."""
        if self.fields.get(name) == value:
            return self
        lines = re.sub(rf"^(?=[ \t]*{re.escape(name)}[ \t]*=)", "# ", self.lines, flags=re.M)
        return WrittenHand(
            {**self.fields, name: value}, f"{lines.rstrip()}\n{tomli_w.dumps({name: value})}", self.preamble
        )


def split_tables(text: str) -> tuple[str, dict[str, str]]:
    """The comments that head a file, and each table's lines by its name. A comment just above a table is its own."""
    head: list[str] = []
    tables: dict[str, list[str]] = defaultdict(list)
    lines = head
    above: list[str] = []
    for line in text.split("\n"):
        if line.lstrip().startswith("#"):
            above.append(line)
            continue
        if header := _HEADER.fullmatch(line):
            lines = tables[header["name"].strip("\"'")]
            own = [header["note"], header["inner"] and f"[{header['inner']}]"]
            lines += [*above, *filter(None, own)]
        else:
            lines += [*above, line]
        above = []
    lines += above
    return _comments("\n".join(head)), {name: "\n".join(lines) for name, lines in tables.items()}


def _comments(text: str) -> str:
    found = filter(None, _STRING_OR_COMMENT.findall(text))
    return "".join(_CONTROLS.sub("", comment) + "\n" for comment in found)
