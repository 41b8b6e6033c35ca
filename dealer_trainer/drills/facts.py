"""What a question is about besides any hand, such as a mistake at the table or the chips that a player put out."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

import msgspec

from ..formats.text import Raw
from ..formats.typed import typed


@dataclass(frozen=True, kw_only=True)
class Facts:
    """No facts. A skill that has some declares them in a subclass, whose field names are stored."""

    # Those that a worksheet does not show, and so leave its code as it is when they change.
    NOT_ON_A_SHEET: ClassVar[tuple[str, ...]] = ()

    def to_json(self) -> dict[str, Raw]:
        """The facts as they are stored: those that differ from their defaults."""
        stored = json_value(self)
        return {fact.name: stored[fact.name] for fact in fields(self) if getattr(self, fact.name) != fact.default}

    @classmethod
    def from_json(cls, stored: Raw) -> Self:
        return typed(stored, cls)


@dataclass(frozen=True, kw_only=True)
class ChipFacts(Facts):
    # Whether the chips have no figure beside them, and so have to be counted.
    counted: bool = False


@dataclass(frozen=True, kw_only=True)
class ChoiceFacts(Facts):
    # The answers on offer, in the order shown. They are stored as their kind of answer stores any.
    choices: tuple[Any, ...] = ()


NO_FACTS = Facts()


def json_value(value: object) -> Raw:
    """A value as JSON holds it: a table for a dataclass, and a list for a tuple."""
    return msgspec.json.decode(msgspec.json.encode(value))
