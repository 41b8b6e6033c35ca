"""The mistakes that are asked about and their remedies, as the two TOML files here give them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ....cardroom.books import BOOKS, book_of
from ....cardroom.room import Room
from ....engine import Hand, Player, Rulebook
from ....i18n import N_, read_worded
from .moments import MOMENTS


@dataclass(frozen=True)
class Remedy:
    """One way to rule on a mistake. Its words are marked messages."""

    says: str
    call: str = N_("That stands.")
    principle: str = N_("Your rulebook takes nothing back here: what is done stays, and the hand goes on.")
    harsh: bool = False
    plays_on: bool = False
    note: str = ""


@dataclass(frozen=True)
class Incident:
    id: str
    heading: str
    told: str
    badge: str
    moment: str
    severe: str
    lenient: str
    looks: str = ""
    needs_burns: bool = False

    def can_happen_to(self, hand: Hand, player: Player) -> bool:
        return MOMENTS[self.moment](hand, player)

    @cached_property
    def rulings(self) -> dict[str, str]:
        """By book, its remedy."""
        return {book_id: book.incidents[self.id] for book_id, book in BOOKS.items() if self.id in book.incidents}

    def is_ruled_by(self, rules: Rulebook) -> bool:
        return rules.id in self.rulings and (rules.burns or not self.needs_burns)

    def choices(self, book: str) -> list[str]:
        """The rulings to offer under a book, of which only its own is right."""
        rulings = dict.fromkeys([*self.rulings.values(), self.severe, self.lenient])
        return [ruling for ruling in rulings if ruling != BOOKS[book].also_right.get(self.id)]

    def other_books_rulings(self, book: str) -> list[str]:
        """The rulings of other books that are wrong under this one."""
        right = (self.rulings.get(book), BOOKS[book].also_right.get(self.id))
        return [ruling for ruling in self.rulings.values() if ruling not in right]


_REMEDIES = read_worded(Path(__file__).with_name("remedies.toml"), "says", "call", "principle", "note")
_INCIDENTS = read_worded(Path(__file__).with_name("incidents.toml"), "heading", "told", "badge")
REMEDIES = {name: Remedy(**table) for name, table in _REMEDIES.items()}
INCIDENTS: dict[str, Incident] = {name: Incident(name, **table) for name, table in _INCIDENTS.items()}


def why_no_incidents(room: Room) -> str | None:
    """Why no incident is asked about in a room, as a marked message."""
    if room.game.last_street < 7:
        return N_("Our sources for mistakes at the table cover only the seven-card games.")
    if not book_of(room.rules).incidents:
        return N_("We have no source for this rulebook’s rulings on mistakes at the table.")
    return None if room.seats(3) else N_("The mistakes that we ask about need at least three players.")
