"""Who starts a betting round. Each ruling is made on a hand whose street has just been dealt."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from .cards import Card, Cards
from .errors import UnknownCard
from .games import Game
from .hand import Hand, Seats
from .ranking import Value, board_value
from .rulebooks import Rulebook

TieRule = Literal["seat", "suit"]


class BringIn(NamedTuple):
    holder: int
    # Left of the holder if the holder is all-in; None if there is no betting.
    starter: int | None
    card: Card
    highest: bool
    ace_low: bool
    # Other upcards of the same rank: the suit decided.
    same_rank: Cards


class BestBoard(NamedTuple):
    holder: int
    starter: int | None
    low: bool
    values: Mapping[int, Value]
    # Every seat with the best board, the holder included.
    tied: Seats
    tie_rule: TieRule
    common_counted: bool


def door_cards(hand: Hand) -> dict[int, Card]:
    """First upcards by seat. An unknown one is passed over, as records omit those of early folders."""
    door = hand.table.game.first_street - 1
    return {player.seat: card for player in hand.players if (card := player.cards[door])}


def highest_brings_in(game: Game, rules: Rulebook) -> bool:
    return game.opens == "low" and not (game.is_low_only and rules.razz_bring_in == "lowest")


def bring_in(hand: Hand) -> BringIn:
    doors = door_cards(hand)
    if not doors:
        raise UnknownCard("unknown-door-cards")
    highest, ace_low = highest_brings_in(hand.table.game, hand.table.rules), hand.table.game.opens == "low"
    holder = (max if highest else min)(doors, key=lambda seat: doors[seat].order(ace_low))
    card = doors[holder]
    same_rank = tuple(other for other in doors.values() if other.rank == card.rank and other != card)
    return BringIn(holder, starter(hand, holder), card, highest, ace_low, same_rank)


def best_board(hand: Hand) -> BestBoard:
    table = hand.table
    low = table.game.opens == "low"
    common = (hand.common,) if hand.common and table.rules.common_card_counts else ()
    values = {player.seat: board_value(hand.board(player.seat) + common, low) for player in hand.still_in}
    best = (min if low else max)(values.values())
    tied = tuple(seat for seat, value in values.items() if value == best)
    rule = tie_rule(table.game, table.rules)
    holder = break_tie(hand, tied, rule, ace_low=low)
    return BestBoard(holder, starter(hand, holder), low, values, tied, rule, bool(common))


def tie_rule(game: Game, rules: Rulebook) -> TieRule:
    setting = rules.tied_boards
    return "suit" if setting == "suit" or (setting == "suit-in-stud" and game.is_seven_card_high) else "seat"


def break_tie(hand: Hand, tied: Seats, rule: TieRule, ace_low: bool) -> int:
    if rule == "seat" or len(tied) == 1:
        return min(tied)
    return max(tied, key=lambda seat: top_upcard(hand, seat, ace_low).order(ace_low))


def top_upcard(hand: Hand, seat: int, ace_low: bool) -> Card:
    return max(hand.board(seat), key=lambda card: card.order(ace_low))


def starter(hand: Hand, holder: int) -> int | None:
    """The seat that starts the betting: the holder, or the next seat clockwise that can act.

    None when one player alone has chips, with nobody to bet against.
    """
    able = hand.with_chips_from(holder)
    return able[0].seat if len(able) > 1 else None
