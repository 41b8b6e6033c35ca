"""JSON documents: reading one that may hold anything, and hashing one."""

import json
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

from ..errors import Refusal
from .keys import each_key_once
from .text import Malformed, Raw, decode, unfenced
from .typed import typed

# The most lists and objects, keys, and values in a file: a third more than 100 MB of our densest questions have.
# They are counted before parsing, because each takes up to thirty times its size in memory.
_MOST_MARKS = {"[{": 1_800_000, ":": 3_900_000, ",": 7_200_000}


class _Versioned(Struct):
    version: Annotated[int, Meta(ge=1, le=999)]


def read_json(data: bytes, most_bytes: int, not_json: str) -> Raw:
    """Parse a file. `not_json` is the marked message for one that cannot be, with a place for the `detail`."""
    text = unfenced(decode(data, most_bytes))
    if any(sum(map(text.count, marks)) > most for marks, most in _MOST_MARKS.items()):
        raise Malformed("too-many-tables")
    try:
        return json.loads(text, object_pairs_hook=each_key_once)
    except (ValueError, RecursionError) as error:
        raise Refusal(not_json, detail=str(error)) from error


def version_of(document: Raw) -> int:
    """Return the version of a file's format. It is read first, since a newer file may have keys that we do not know."""
    return typed(document, _Versioned).version


def digest_of(data: Raw) -> bytes:
    """Hash plain data. A code that is stored or printed comes from this, so it changes only when its data does."""
    return sha256(json.dumps(data, sort_keys=True).encode()).digest()
