"""What a question adds to its hand, such as a mistake at the table or the chips that a player put out."""

import re
from dataclasses import dataclass, field, fields
from typing import Literal, Self

from ..cardroom.rake import Schedule
from ..formats.room_files import schedule_data, schedule_from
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


@dataclass(frozen=True)
class WagerRuling:
    """What a player's chips and words come to."""

    # Fold, check, call, bet or raise; or "choose", when nothing binds them yet.
    action: str
    # The total that stands in front of them.
    to: int
    # The chips to give back; negative if more are owed.
    change: int

    def __str__(self) -> str:
        return f"{self.action}:{self.to}:{self.change}"


@dataclass(frozen=True)
class Deed:
    """Something that the dealer does or says about one seat, or one amount."""

    verb: str
    about: int

    def __str__(self) -> str:
        return f"{self.verb}:{self.about}"


# One of the choices that a question offers. Text is the id of a remedy or of a step.
Ruling = str | Stop | WagerRuling | Deed


def read_ruling(text: str) -> Ruling:
    """The ruling that `str` wrote for a form or a file."""
    if not (parts := re.fullmatch("([a-z-]+):([0-9]+)(?::(-?[0-9]+))?", text)):
        return text
    name, number = parts[1], int(parts[2])
    if parts[3]:
        return WagerRuling(name, number, int(parts[3]))
    return Stop("turn" if name == "turn" else "size", number) if name in ("turn", "size") else Deed(name, number)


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

    # A worksheet's code is made from the repr, so the rest stay out of it, and printed sheets keep their codes.
    # Whether the chips have no figure beside them.
    counted: bool = field(default=False, repr=False)
    # Whether pots are cut from the round's bets, and not from each seat's total for the hand.
    in_front: bool = field(default=False, repr=False)
    # Which point of procedure is asked about.
    topic: str = field(default="", repr=False)
    schedule: Schedule | None = field(default=None, repr=False)
    # What a player did: the word said first, the chips of one motion and of a second, and the turns that they jumped.
    said: str = field(default="", repr=False)
    chips: tuple[int, ...] = field(default=(), repr=False)
    added: tuple[int, ...] = field(default=(), repr=False)
    skipped: int = field(default=0, repr=False)

    def to_json(self) -> dict[str, Raw]:
        stored = {fact.name: value for fact in fields(self) if (value := getattr(self, fact.name)) != fact.default}
        written = {"choices": list(map(str, self.choices)), "chips": list(self.chips), "added": list(self.added)}
        return stored | {
            name: value
            for name, value in (*written.items(), ("schedule", self.schedule and schedule_data(self.schedule)))
            if value
        }

    @classmethod
    def from_json(cls, stored: Raw) -> Self:
        known = {fact.name: stored.get(fact.name, fact.default) for fact in fields(cls)}
        known["choices"] = tuple(map(read_ruling, known["choices"]))
        known["schedule"] = known["schedule"] and schedule_from(known["schedule"])
        known["chips"], known["added"] = tuple(known["chips"]), tuple(known["added"])
        return cls(**known)

    @property
    def is_well_typed(self) -> bool:
        """Whether each fact from a file is of its own type: 1.0 or true would pass for seat 1."""
        plain = [(getattr(self, fact.name), fact.default) for fact in fields(self) if fact.default is not None]
        numbers = [(number, 0) for number in (self.stub or 0, *self.chips, *self.added)]
        typed = all(type(value) is type(usual) for value, usual in (*plain, *numbers))
        # Text is always an id. Half a character in one would stop the set being downloaded.
        return typed and all(text.isascii() for text in (self.incident, self.topic, self.said))


NO_FACTS = Facts()
