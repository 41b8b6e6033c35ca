"""Decoding files as people save them: Unicode or Windows-1252, any line ending, a word processor's quotes."""

import math
import re
from contextlib import suppress
from decimal import Decimal
from itertools import chain, islice
from typing import Any, TypeAlias

import tomli
from charset_normalizer import from_bytes

from ..engine import CodedError

# A value as JSON or TOML holds it. It belongs at the edge only: a reader turns it into a typed value.
Raw: TypeAlias = Any

MOST_BYTES = 20_000_000
DEEPEST = 30
# Of a key, with those of the tables that it is in.
LONGEST_KEY = 500
MOST_FENCES = 2000
_LONGEST_QUOTE = 200

# UTF-16 and UTF-32 need their byte order mark: without one, a short list of names can pass for Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_PLAIN_SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": None})
_PLAIN_QUOTES = str.maketrans("“”", '""')
_PLAIN_APOSTROPHES = str.maketrans("‘’", "''")
_FENCE = re.compile(r"^[ \t]*+(?:```++|~~~++)[ \t]*+(?:[A-Za-z][\w+./-]*+[ \t]*+)?\r?$", re.M)
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
# Each pattern starts with a plain character, which makes the search several times as quick.
_LONG_KEY = re.compile(rf"{_KEY_PART}(?:{_KEY_PART}){{{DEEPEST - 1}}}")
_DOTTED_KEY = re.compile(rf"{_KEY_PART}(?:{_KEY_PART})*+=")
_HEADER = re.compile(r"\n[ \t]*+\[.*")


class Malformed(CodedError):
    """Text that cannot be read, as opposed to a readable hand that breaks the rules."""


def too_large(most_bytes: int) -> Malformed:
    if most_bytes < 1_000_000:
        return Malformed("too-many-kilobytes", kilobytes=most_bytes // 1000)
    return Malformed("too-large", megabytes=most_bytes // 1_000_000)


def decode(data: bytes, most_bytes: int = MOST_BYTES) -> str:
    """Return a file's text, with plain line endings."""
    if len(data) > most_bytes:
        raise too_large(most_bytes)
    # Names are no prose, and “Hélène Côté” has too many accents to pass for it. So no sample of the text is judged.
    match = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=math.inf).best()
    if match is None or "\0" in str(match):
        raise Malformed("not-text")
    # Joined files carry a mark at each seam, and DOS editors end with Ctrl-Z.
    text = str(match).replace("\ufeff", "").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def fenced_blocks(text: str) -> list[str]:
    """What stands inside each Markdown fence, as text comes when copied from a chat; or else the whole text.

    Blank lines stand in for what came before the first block, so that an error's line number stays true.
    """
    if "```" not in text and "~~~" not in text:
        return [text]
    fences = [fence.span() for fence in islice(_FENCE.finditer(text), MOST_FENCES + 1)]
    if len(fences) > MOST_FENCES:
        raise Malformed("outsize-value")
    # A lone fence at the end is a closing one, whose opening was not copied.
    if len(fences) == 1 and not text[fences[0][1] :].strip():
        fences.insert(0, (-1, -1))
    ends = [*(start - 1 for start, _end in fences[1::2]), len(text)]
    blocks = [text[start + 1 : max(end, 0)] for (_start, start), end in zip(fences[::2], ends, strict=False)]
    if blocks:
        blocks[0] = "\n" * text.count("\n", 0, fences[0][1] + 1) + blocks[0]
    return [block for block in blocks if block.strip()] or [text]


def unfenced(text: str) -> str:
    return "\n".join(fenced_blocks(text))


def read_toml(text: str) -> dict[str, Raw]:
    """Parse a text, undoing only as much of a word processor's work as it takes: a name may hold an apostrophe."""
    try:
        for plain in (_PLAIN_SPACES, _PLAIN_QUOTES, _PLAIN_APOSTROPHES):
            if (plainer := text.translate(plain)) != text:
                with suppress(tomli.TOMLDecodeError):
                    return _parsed(text)
                text = plainer
        return _parsed(text)
    except tomli.TOMLDecodeError as error:
        # An error at the very end is told by the last line that has anything on it.
        place = min(error.pos, len(text.rstrip()))
        line = text[text.rfind("\n", 0, place) + 1 :][:_LONGEST_QUOTE].partition("\n")[0]
        raise Malformed("not-toml", line=text.count("\n", 0, place) + 1, text=line.strip()) from error
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise Malformed("outsize-value") from error


def _parsed(text: str) -> dict[str, Raw]:
    # The parser's time and memory grow with the square of a dotted key's length.
    if _LONG_KEY.search(text):
        raise Malformed("outsize-value")
    # A table costs the parser a kilobyte, and takes two characters to write. A real file has one in hundreds.
    if _table_count(text) > 1000 + len(text) // 40:
        raise Malformed("too-many-tables")
    # tomli is the standard library's parser, compiled.
    document = tomli.loads(text, parse_float=Decimal)
    if _is_outsize(document):
        raise Malformed("outsize-value")
    return document


def _table_count(text: str) -> int:
    """At least as many tables as a TOML text makes."""
    keys = chain(_HEADER.finditer("\n" + text), _DOTTED_KEY.finditer(text))
    return text.count("{") + sum(1 + key[0].count(".") for key in keys)


def _is_outsize(value: object, depth: int = 0, key_length: int = 0) -> bool:
    """Whether a value would swell when written out: thousands of digits, deep nesting, or long keys."""
    if depth > DEEPEST or key_length > LONGEST_KEY:
        return True
    if isinstance(value, dict):
        return any(_is_outsize(item, depth + 1, key_length + len(key)) for key, item in value.items())
    if isinstance(value, list):
        return any(_is_outsize(item, depth + 1, key_length) for item in value if not isinstance(item, str))
    return isinstance(value, int) and value.bit_length() > 1000
