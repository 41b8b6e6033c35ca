"""One thing that can happen at the table, and how to get its ruling."""

from collections.abc import Callable
from dataclasses import dataclass

from ...cardroom.books import book_of
from ...cardroom.room import Room
from ...engine import BettingStructure, Game, Point, Rulebook
from ...i18n import Translator
from ..skills import TRAPS
from ..words.books import source
from ..words.unsettled import open_point


@dataclass(frozen=True)
class Ruling:
    says: str
    source: str
    # What the dealer says aloud.
    call: str = ""
    # The worked example whose figures it uses.
    example: str = ""
    notes: tuple[str, ...] = ()
    # Whether the book is silent, and this is only the default that we chose for it.
    is_our_default: bool = False


# Gives the ruling in a room that is narrowed to one game, or None where we have no source.
Rule = Callable[[Room, Translator], Ruling | None]


def no_source(room: Room, _: Translator) -> None:
    return None


@dataclass(frozen=True)
class Case:
    # What happened, as a marked message.
    heading: str
    rule: Rule = no_source
    arises_in: Callable[[Game], object] = lambda game: True
    # The one betting structure that it is about, if any.
    structure: type[BettingStructure] | None = None

    def is_played_in(self, room: Room) -> bool:
        return self.structure is None or room.deals(self.structure)


def cited(
    says: str, rules: Rulebook, topic: str, _: Translator, *, call: str = "", notes: tuple[str, ...] = ()
) -> Ruling:
    """Return a ruling with the source that the drills give for this topic."""
    is_ours = topic in book_of(rules).our_defaults and topic not in rules.house_rules
    return Ruling(says, source(rules, topic, _), call, notes=notes, is_our_default=is_ours)


def as_taught(topic: str, *traps: str, call: str = "", left_open: Point | None = None) -> Rule:
    """Return a rule that holds under every book, in the words with which the drills correct these traps."""

    def rule(room: Room, _: Translator) -> Ruling:
        notes = (open_point(left_open, _),) if left_open else ()
        return cited(remedies(_, *traps), room.rules, topic, _, call=call and _(call), notes=notes)

    return rule


def remedies(_: Translator, *traps: str) -> str:
    return " ".join(_(TRAPS[trap].remedy) for trap in traps)
