"""Turning what JSON or TOML holds into typed values, and saying which key is at fault where that fails."""

import re
from typing import TypeVar

import msgspec
from msgspec import inspect

from ..errors import Refusal
from ..i18n import N_
from .text import Raw

Value = TypeVar("Value")

# msgspec gives the fault and its place only as text, such as "Expected `int`, got `str` - at `$.days[2].count`".
_FAULT = re.compile(
    r"(?:Object (?:contains unknown field `(?P<unknown>.*?)`|missing required field `(?P<missing>.*?)`)|.*?)"
    r"(?: - at (?:`key` in )?`\$(?P<path>[^`]*)`)?",
    re.S,
)
_PATH_STEP = re.compile(r"\.([^.\[]+)|\[(\d+)\]")


class Strict(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of a type that refuses unknown keys. msgspec passes over those of a dataclass in silence."""


def typed(data: Raw, kind: type[Value]) -> Value:
    """Convert plain data to a type, or raise a `Refusal` that names the key at fault."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise _refusal(str(error), data, kind) from error
    except UnicodeEncodeError as error:
        # JSON can spell half of a surrogate pair.
        raise bad_field("") from error


def in_range(field: str, value: Raw, least: int, most: int) -> int:
    """Return a whole number whose limits depend on other fields, or refuse it as `typed` would."""
    if type(value) is not int or not least <= value <= most:
        raise _bad_number(field, value, least, most)
    return value


def bad_field(name: str) -> Refusal:
    if not name:
        return Refusal(N_("A field is missing or damaged."))
    return Refusal(N_("The field “%(field)s” is missing or damaged."), field=name)


def _refusal(fault: str, data: Raw, kind: type) -> Refusal:
    parts = _FAULT.fullmatch(fault)
    assert parts
    field, value, expected = _at_path(parts["path"] or "", data, inspect.type_info(kind))
    if parts["unknown"] is not None and isinstance(expected, inspect.StructType):
        message = N_("“%(key)s” is not a key that can be used here. Use %(known)s.")
        return Refusal(message, key=parts["unknown"], known=[one.encode_name for one in expected.fields])
    if isinstance(expected, inspect.LiteralType):
        message = N_("“%(value)s” is not a value of %(setting)s. Use %(known)s.")
        return Refusal(message, value=value, setting=field, known=list(expected.values))
    if isinstance(expected, inspect.IntType):
        return _bad_number(field, value, expected.ge, expected.le)
    return bad_field(parts["unknown"] or parts["missing"] or field)


def _bad_number(field: str, value: Raw, least: int | None, most: int | None) -> Refusal:
    if isinstance(value, str):
        return Refusal(N_("The field “%(field)s” must be a number, with no quotes round it."), field=field)
    if None in (value, least, most):
        return bad_field(field)
    message = N_("%(field)s: “%(value)s” is not a whole number from %(least)s to %(most)s.")
    return Refusal(message, field=field, value=value, least=least, most=most)


def _at_path(path: str, value: Raw, expected: inspect.Type) -> tuple[str, Raw, inspect.Type]:
    """Follow an error's path as far as its types are plain. Return the last key, its value and the type it needs."""
    field = ""
    # The path does not say which key of a dict is at fault.
    for key, index in _PATH_STEP.findall(path.partition("[...]")[0]):
        if key and isinstance(expected, inspect.StructType | inspect.DataclassType) and key in value:
            field = key
            value = value[key]
            expected = next(one.type for one in expected.fields if one.encode_name == key)
        elif index and isinstance(expected, inspect.CollectionType):
            value = value[int(index)]
            expected = expected.item_type
        else:
            break
        if isinstance(expected, inspect.UnionType) and expected.includes_none and len(expected.types) == 2:
            expected = next(one for one in expected.types if not isinstance(one, inspect.NoneType))
    return field, value, expected
