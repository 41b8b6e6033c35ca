"""Reading the fields of a JSON document that may hold anything."""

from ..errors import Refusal
from ..i18n import N_
from .text import Raw


def typed_field(holder: object, name: str, kind: type) -> Raw:
    if not isinstance(holder, dict) or type(holder.get(name)) is not kind:
        raise bad_field(name)
    return holder[name]


def number_field(holder: object, name: str, least: int, most: int) -> int:
    if not least <= (number := typed_field(holder, name, int)) <= most:
        raise bad_field(name)
    return int(number)


def bad_field(name: str) -> Refusal:
    return Refusal(N_("The field “%(field)s” is missing or damaged."), field=name)
