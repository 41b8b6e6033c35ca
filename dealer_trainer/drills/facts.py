"""What a question adds to its hand, such as a counted stub or a mistake at the table."""

import re
from dataclasses import dataclass, fields
from typing import Literal, Self

from ..formats.text import Raw

Fault = Literal["turn", "size"]


@dataclass(frozen=True)
class Stop:
    """The dealer's call that stops a wager made out of turn or of the wrong size."""

    fault: Fault
    # The seat whose turn it is, or the total that the wager must be.
    right: int

    def __str__(self) -> str:
        return f"{self.fault}:{self.right}"


# A call on a mistake at the table: the id of a remedy, or a stop.
Ruling = str | Stop


def read_ruling(text: str) -> Ruling:
    """The ruling that `str` wrote for a form or a file."""
    stop = re.fullmatch("(turn|size):([0-9]+)", text)
    return Stop("turn" if stop[1] == "turn" else "size", int(stop[2])) if stop else text


@dataclass(frozen=True)
class Facts:
    """The facts of one question. A skill sets only those that it asks about, and only those are stored."""

    incident: str = ""
    # The seat that the question is about.
    seat: int = 0
    # The total of a wager to be checked.
    amount: int = 0
    # The rulings on offer, in the order shown.
    choices: tuple[Ruling, ...] = ()
    # The size of the stub, when the trainee need not count it.
    stub: int | None = None

    def to_json(self) -> dict[str, Raw]:
        stored = {fact.name: value for fact in fields(self) if (value := getattr(self, fact.name)) != fact.default}
        return stored | {"choices": list(map(str, self.choices))} if self.choices else stored

    @classmethod
    def from_json(cls, stored: Raw) -> Self:
        known = {fact.name: stored.get(fact.name, fact.default) for fact in fields(cls)}
        known["choices"] = tuple(map(read_ruling, known["choices"]))
        return cls(**known)


NO_FACTS = Facts()
