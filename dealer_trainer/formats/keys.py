"""The keys of a table in one of our own formats. None is passed over in silence."""

from collections.abc import Iterable, Mapping

from .text import Malformed, Raw

_SPELLINGS = {"color": "colour"}


def check_keys(table: Iterable[str], known: Iterable[str]) -> None:
    allowed = list(known)
    for key in table:
        if key not in allowed:
            raise Malformed("unknown-key" if allowed else "no-keys", key=key, known=allowed)


def each_key_once(pairs: Iterable[tuple[str, Raw]]) -> dict[str, Raw]:
    table = {}
    for key, value in pairs:
        if key in table:
            raise Malformed("key-twice", key=key)
        table[key] = value
    return table


def with_plain_keys(table: Mapping[str, Raw]) -> dict[str, Raw]:
    """A table that a person typed, with its keys in small letters, with underscores, and spelt as ours are."""
    words = (str(key).strip().lower().replace("-", "_") for key in table)
    return each_key_once(zip((_SPELLINGS.get(word, word) for word in words), table.values(), strict=True))


def check_all_read(written: Raw, read: Raw) -> None:
    """Refuse a key, at any depth, that is no longer there once a value has been read and written again."""
    if isinstance(written, dict) and isinstance(read, dict):
        check_keys(written, read)
        for key, value in written.items():
            check_all_read(value, read[key])
    elif isinstance(written, list) and isinstance(read, list):
        for value, kept in zip(written, read, strict=False):
            check_all_read(value, kept)
