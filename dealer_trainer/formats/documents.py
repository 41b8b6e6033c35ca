"""Reading a JSON document that may hold anything, and its fields."""

import json
from collections.abc import Iterable

from ..errors import Refusal
from ..i18n import N_
from .keys import check_keys, each_key_once
from .text import Malformed, Raw, decode, unfenced

# A third more lists, objects, keys and values than 100 MB of our densest questions have. They are counted before
# parsing, because each takes up to thirty times its size in memory.
_MOST_MARKS = {"[{": 1_800_000, ":": 3_900_000, ",": 7_200_000}


def read_json(data: bytes, most_bytes: int, not_json: str) -> Raw:
    """Parse a file. `not_json` is the marked message for one that cannot be, with a place for the `detail`."""
    text = unfenced(decode(data, most_bytes))
    if any(sum(map(text.count, marks)) > most for marks, most in _MOST_MARKS.items()):
        raise Malformed("too-many-tables")
    try:
        return json.loads(text, object_pairs_hook=each_key_once)
    except (ValueError, RecursionError) as error:
        raise Refusal(not_json, detail=str(error)) from error


def typed_field(holder: object, name: str, kind: type) -> Raw:
    if not isinstance(holder, dict) or type(holder.get(name)) is not kind:
        raise bad_field(name)
    return holder[name]


def optional_field(holder: Raw, name: str, kind: type) -> Raw:
    """A field, or None where it is null or left out."""
    return None if holder.get(name) is None else typed_field(holder, name, kind)


def number_field(holder: Raw, name: str, least: int, most: int) -> int:
    if (number := holder.get(name)) is None:
        raise bad_field(name)
    if isinstance(number, str):
        raise Refusal(N_("The field “%(field)s” must be a number, with no quotes round it."), field=name)
    if type(number) is not int or not least <= number <= most:
        message = N_("%(field)s: “%(value)s” is not a whole number from %(least)s to %(most)s.")
        raise Refusal(message, field=name, value=number, least=least, most=most)
    return number


def object_with(written: Raw, field: str, keys: Iterable[str]) -> dict[str, Raw]:
    """An entry of the list or object `field`, which must be an object with no keys but these."""
    if not isinstance(written, dict):
        raise bad_field(field)
    check_keys(written, keys)
    return written


def bad_field(name: str) -> Refusal:
    return Refusal(N_("The field “%(field)s” is missing or damaged."), field=name)
