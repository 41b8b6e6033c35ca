"""Decoding files as people save them: any common encoding, any line ending, a word processor's quotes."""

import codecs
import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, TypeAlias

from ..engine.errors import CodedError
from .charsets import likely_encodings

# A value as JSON or TOML holds it. It belongs at the edge only: a reader turns it into a typed value.
Raw: TypeAlias = Any

MOST_BYTES = 20_000_000
DEEPEST = 30

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PLAIN = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\xa0": " ", "\u202f": " ", "\u200b": None})
_FENCE = re.compile(r"[ \t]*+(?:```++|~~~++)[ \t]*+(?:[A-Za-z][\w+./-]*+[ \t]*+)?\r?")
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""")


class Malformed(CodedError):
    """Text that cannot be read, as opposed to a readable hand that breaks the rules."""


def decode(data: bytes, most_bytes: int = MOST_BYTES) -> str:
    if len(data) > most_bytes:
        raise Malformed("too-large", megabytes=most_bytes // 1_000_000)
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            # Joined files carry a mark at each seam, and DOS editors end with Ctrl-Z.
            return re.sub(r"\r+\n?", "\n", text.replace("\ufeff", "")).rstrip("\x1a")
    raise Malformed("not-text")


def fenced_blocks(text: str) -> list[str]:
    """What stands inside each Markdown fence, as text comes when copied from a chat; or else the whole text.

    Blank lines stand in for what came before the first block, so that an error's line number stays true.
    """
    if "```" not in text and "~~~" not in text:
        return [text]
    lines = text.split("\n")
    fences = [number for number, line in enumerate(lines) if _FENCE.fullmatch(line)]
    # A lone fence at the end is a closing one, whose opening was not copied.
    if len(fences) == 1 and not "".join(lines[fences[0] + 1 :]).strip():
        fences.insert(0, -1)
    spans = zip(fences[::2], [*fences[1::2], len(lines)], strict=False)
    blocks = ["\n" * (start + 1) * (start == fences[0]) + "\n".join(lines[start + 1 : end]) for start, end in spans]
    return [block for block in blocks if block.strip()] or [text]


def unfenced(text: str) -> str:
    return "\n".join(fenced_blocks(text))


def read_toml(text: str) -> dict[str, Raw]:
    try:
        try:
            return _parsed(text)
        except tomllib.TOMLDecodeError:
            return _parsed(text.translate(_PLAIN))
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise Malformed("not-toml", detail=str(error)) from error


def _parsed(text: str) -> dict[str, Raw]:
    # The parser's time and memory grow with the square of a dotted key's length.
    if _LONG_KEY.search(text) or _is_outsize(document := tomllib.loads(text, parse_float=Decimal)):
        raise Malformed("outsize-value")
    return document


def _is_outsize(value: object, depth: int = 0) -> bool:
    """Whether a value is more than Python will print: thousands of digits, or lists nested by the hundred."""
    if isinstance(value, dict | list):
        inside = value.values() if isinstance(value, dict) else value
        return depth > DEEPEST or any(_is_outsize(item, depth + 1) for item in inside)
    return isinstance(value, int) and value.bit_length() > 1000


def _encodings(data: bytes) -> Iterator[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            yield encoding
            return
    if 0 in data[:2]:
        yield "utf-16-be" if data[0] == 0 else "utf-16-le"
        return
    yield "utf-8"
    yield from likely_encodings(data)
