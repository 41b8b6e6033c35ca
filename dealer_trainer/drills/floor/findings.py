"""A case as it stands in one room: its ruling in each of the room's games, and where the other books differ."""

from dataclasses import dataclass

from ...cardroom.room import Room
from ...engine import GAMES, RULEBOOKS, SpreadLimit, Stakes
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


def findings(case: Case, room: Room, _: Translator) -> dict[Finding, list[str]]:
    """Return each different finding with the names of its games. One that holds in all the room's games names none.

    There is none for a game that the room does not spread in the case's betting structure.
    """
    games = [game for game in room.games if case.arises_in(GAMES[game])]
    games = games or [game.id for game in GAMES.values() if case.arises_in(game)]
    found: dict[Finding, list[str]] = {}
    for game in games:
        in_game = room.with_games(game)
        if case.is_played_in(in_game):
            ruling = case.rule(in_game, _)
            found.setdefault(Finding(ruling, _other_ways(case, ruling, in_game, _)), []).append(game)
    return {
        finding: [] if tuple(its_games) == room.games else [_(GAME_NAMES[game]) for game in its_games]
        for finding, its_games in found.items()
    }


def games_without_fixed_limit(room: Room) -> list[str]:
    """Return the marked names of the games that the room deals only at spread limit."""
    return [GAME_NAMES[one.game.id] for one in room.by_game if not one.deals(Stakes)]


def _other_ways(case: Case, own: Ruling | None, room: Room, _: Translator) -> tuple[OtherWay, ...]:
    if case.structure is SpreadLimit:
        return ()
    by_ruling: dict[str, list[str]] = {}
    for book in RULEBOOKS.values():
        theirs = case.rule(room.under(book), _)
        if theirs is None or (own and theirs.says == own.says):
            continue
        name = book_name(book, _)
        if theirs.is_our_default:
            name = _("%(book)s (our default)", book=name)
        by_ruling.setdefault(theirs.says, []).append(name)
    return tuple(OtherWay(says, tuple(books)) for says, books in by_ruling.items())
