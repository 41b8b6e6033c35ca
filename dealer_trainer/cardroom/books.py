"""What each rulebook says besides its settings: its rulings on wagers and incidents, and where they are found.

A book is a file in `engine/books`, with the keys of `Book`. Nothing is asked on a point that its file leaves out.
"""

from typing import Literal

from msgspec import Struct, convert

from ..engine.rulebooks import BOOK_FILES, Rulebook

# The parts of a dealer's procedure that a book may cover.
Subject = Literal["dealing", "announcing", "counting-the-pot", "bets-left-in-front"]


class WagerRules(Struct, frozen=True, forbid_unknown_fields=True):
    """Where books differ on chips and words. Where one of the first three is false, the book is silent."""

    # A wager out of turn binds if the action does not change.
    out_of_turn_binds: bool
    # With no bet, "call" checks and "raise" bets; facing one, "check" leaves a call or a fold.
    rules_on_wrong_words: bool
    # With no bet to face, one large chip is a bet.
    big_chip_opens: bool
    # Several chips that are all needed to call, yet add half a bet: a call, a raise by the half-bet test, or not said.
    every_chip_needed: Literal["call", "half-bet", "silent"]


class Book(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # Its place in every list of books.
    place: int
    name: str
    # What it is for, and which edition was read.
    note: str = ""
    # Those of `engine.rulebooks.Rulebook`.
    settings: dict[str, object]
    wagers: WagerRules | None = None
    # By incident, its remedy; and a second one that another of its rules gives, which is never marked wrong.
    incidents: dict[str, str] = {}
    also_right: dict[str, str] = {}
    procedure: tuple[Subject, ...] = ()
    announces_face_pairs_in_razz: bool = True
    # Whether the stub is counted before every last card, and not only when it may be short.
    counts_every_stub: bool = False
    covers_rake: bool = True
    # By topic: its rule numbers; or what to cite in its place. On `our_defaults` it is silent, and the setting is ours.
    citations: dict[str, str] = {}
    other_sources: dict[str, str] = {}
    our_defaults: tuple[str, ...] = ()

    @property
    def traits(self) -> dict[str, object]:
        """What a lesson's step or a trap may turn on, besides the settings."""
        return {
            "rules_on_incidents": bool(self.incidents),
            "incidents": self.incidents,
            "every_chip_needed": self.wagers and self.wagers.every_chip_needed,
            "counts_every_stub": self.counts_every_stub,
        }


BOOKS = {book_id: convert(file, Book) for book_id, file in BOOK_FILES.items()}


def book_of(rules: Rulebook) -> Book:
    """The book behind a table's rules, which for house rules is their base."""
    return BOOKS[rules.id]
