"""A ruling put into words, with what to light on the table."""

from dataclasses import dataclass

from ...engine import Cards, Seats


@dataclass(frozen=True)
class Working:
    """Arithmetic or procedure, a line at a time."""

    heading: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Explanation:
    # The ruling and its reason, in two sentences at most.
    ruling: str
    source: str
    cards: Cards = ()
    seats: Seats = ()
    workings: tuple[Working, ...] = ()
    # The count to write on the stub, where the ruling turns on it.
    stub: int | None = None
    # What else bears on it, for those who open the workings.
    notes: tuple[str, ...] = ()
    # What an instructor adds, which is no part of the book's ruling.
    house_note: str = ""

    def __str__(self) -> str:
        worked = [f"{working.heading} — {' '.join(working.lines)}" for working in self.workings]
        return "\n".join([" ".join([self.ruling, *self.notes]), *worked, f"[{self.source}]"])
