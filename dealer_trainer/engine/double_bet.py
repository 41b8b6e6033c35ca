"""The double bet: where an open pair lets fourth street be played at the big bet."""

from typing import Literal, NamedTuple

from .games import Game
from .hand import Hand, Seats
from .rulebooks import Rulebook

DOUBLE_BET_STREET = 4
DoubleBetReason = Literal[
    "other-game", "other-street", "nobody", "no-pair", "already-big", "anyone", "own-pair", "not-own-pair"
]


class DoubleBetRuling(NamedTuple):
    allowed: bool
    reason: DoubleBetReason
    seat: int
    open_pairs: Seats


def has_double_bet(game: Game, rules: Rulebook) -> bool:
    """Whether an open pair can ever double the bet in this game, under this book."""
    return game.double_bet and rules.open_pair != "nobody"


def double_bet(hand: Hand, seat: int) -> DoubleBetRuling:
    """May this seat wager a big bet in what is otherwise a small-bet round?"""
    table, pairs = hand.table, hand.round.open_pairs
    reason: DoubleBetReason
    if not table.game.double_bet:
        reason = "other-game"
    elif hand.street != DOUBLE_BET_STREET:
        reason = "other-street"
    elif table.rules.open_pair == "nobody":
        reason = "nobody"
    elif not pairs:
        reason = "no-pair"
    elif hand.round.unit > table.stakes.small_bet:
        reason = "already-big"
    elif table.rules.open_pair == "anyone":
        reason = "anyone"
    else:
        reason = "own-pair" if seat in pairs else "not-own-pair"
    return DoubleBetRuling(reason in ("already-big", "anyone", "own-pair"), reason, seat, pairs)


def open_pairs(hand: Hand) -> Seats:
    """The seats that show a pair as fourth street is dealt, in a seven-card game."""
    if hand.street != DOUBLE_BET_STREET or hand.table.game.last_street != 7:
        return ()
    boards = {player.seat: hand.board(player.seat) for player in hand.still_in}
    return tuple(seat for seat, (door, fourth) in boards.items() if door.rank == fourth.rank)
