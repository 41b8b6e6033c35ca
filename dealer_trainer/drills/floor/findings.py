"""A case as it stands in one room: its ruling in each of the room's games, and where the other books differ."""

from dataclasses import dataclass

from ...cardroom.room import Room
from ...engine import GAMES, RULEBOOKS
from ...i18n import Translator
from ..words.books import book_name
from ..words.names import GAME_NAMES
from .case import Case, Ruling


@dataclass(frozen=True)
class OtherWay:
    """How some other books rule."""

    says: str
    books: tuple[str, ...]


@dataclass(frozen=True)
class Finding:
    # None where we have no source.
    ruling: Ruling | None
    other_ways: tuple[OtherWay, ...] = ()
    # Whether our sources cover the case only at fixed limit, which the room does not spread.
    needs_fixed_limit: bool = False


def findings(case: Case, room: Room, _: Translator) -> dict[Finding, list[str]]:
    """Return each different finding with the names of its games. One that holds in all the room's games names none."""
    games = [game for game in room.games if case.arises_in(GAMES[game])]
    games = games or [game.id for game in GAMES.values() if case.arises_in(game)]
    found: dict[Finding, list[str]] = {}
    for game in games:
        found.setdefault(_with_other_books(case, room.with_games(game), _), []).append(game)
    return {
        finding: [] if tuple(its_games) == room.games else [_(GAME_NAMES[game]) for game in its_games]
        for finding, its_games in found.items()
    }


def own_finding(case: Case, room: Room, _: Translator) -> Finding:
    """Return the finding under the room's own book, in its one game."""
    if case.fixed_limit_only and not room.at_fixed_limit():
        return Finding(None, needs_fixed_limit=True)
    return Finding(case.rule(room, _))


def _with_other_books(case: Case, room: Room, _: Translator) -> Finding:
    finding = own_finding(case, room, _)
    if finding.needs_fixed_limit:
        return finding
    own = finding.ruling
    by_ruling: dict[str, list[str]] = {}
    for book in RULEBOOKS.values():
        theirs = case.rule(room.under(book), _)
        if theirs is None or (own and theirs.says == own.says):
            continue
        name = book_name(book, _)
        if theirs.is_our_default:
            name = _("%(book)s (our default)", book=name)
        by_ruling.setdefault(theirs.says, []).append(name)
    return Finding(own, tuple(OtherWay(says, tuple(books)) for says, books in by_ruling.items()))
