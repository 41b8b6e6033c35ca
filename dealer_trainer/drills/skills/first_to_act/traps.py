"""The wrong ways to find the best board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from ....cardroom.room import Room
from ....engine import Cards, Category, Hand, Value, board_value, opening, unsettled
from ....i18n import N_
from ...toolkit import ALL_INS, COMMON_CARD, Situation, Trap
from .boards import Boards
from .dealing import any_boards, deal_boards, deal_with_common_card, with_decoy, worst_card_newest

# What a dealer compares boards by.
_Strength = TypeVar("_Strength", int, Value, list[int])


def _opens_low(hand: Hand) -> bool:
    return hand.table.game.opens == "low"


def _misread(hand: Hand, read: Callable[[Cards], _Strength], low: bool | None = None) -> int | None:
    """Who starts if boards are read this way. Where that cannot tell them apart, the dealer looks again."""
    low = _opens_low(hand) if low is None else low
    ruling = opening.best_board(hand)
    common = (hand.common,) if hand.common and ruling.common_counted else ()
    read_as = {seat: read(hand.board(seat) + common) for seat in ruling.values}
    best = (min if low else max)(read_as.values())
    seats = [seat for seat in seats_best_first(ruling) if read_as[seat] == best]
    return opening.starter(hand, seats[0])


def seats_best_first(ruling: opening.BestBoard) -> list[int]:
    others = sorted(ruling.values, key=ruling.values.__getitem__, reverse=not ruling.low)
    others.remove(ruling.holder)
    return [ruling.holder, *others]


def _newest_card(situation: Situation) -> int | None:
    low = _opens_low(situation.hand)
    return _misread(situation.hand, lambda board: board[-1].order(low)[0])


def _best_card(situation: Situation) -> int | None:
    low = _opens_low(situation.hand)
    return _misread(situation.hand, lambda board: (min if low else max)(card.order(low)[0] for card in board))


def _high_board(situation: Situation) -> int | None:
    return _misread(situation.hand, lambda board: board_value(board, ace_low=False), low=False)


def _low_board(situation: Situation) -> int | None:
    return _misread(situation.hand, lambda board: board_value(board, ace_low=True), low=True)


def _ace_high(situation: Situation) -> int | None:
    return _misread(situation.hand, lambda board: board_value(board, ace_low=False))


def _pair_missed(situation: Situation) -> int | None:
    return _misread(situation.hand, lambda board: sorted((card.low_rank for card in board), reverse=True))


def _draw_counted(situation: Situation) -> int | None:
    low = _opens_low(situation.hand)

    def read(board: Cards) -> Value:
        value = board_value(board, low)
        run = value.category is Category.HIGH_CARD and value.ranks[0] - value.ranks[-1] == len(board) - 1
        drawing = len(board) > 2 and (run or len({card.suit for card in board}) == 1)
        return value._replace(category=Category.STRAIGHT) if drawing else value

    return _misread(situation.hand, read)


def _kicker_missed(situation: Situation) -> int | None:
    ruling = opening.best_board(situation.hand)
    best, second = (ruling.values[seat] for seat in seats_best_first(ruling)[:2])
    close = best != second and best.category == second.category and best.ranks[0] == second.ranks[0]
    return opening.starter(situation.hand, seats_best_first(ruling)[1]) if close else None


def _other_tie_rule(situation: Situation) -> int | None:
    hand, ruling = situation.hand, opening.best_board(situation.hand)
    other: opening.TieRule = "suit" if ruling.tie_rule == "seat" else "seat"
    return opening.starter(hand, opening.break_tie(hand, ruling.tied, other, ruling.low))


def _second_best(situation: Situation) -> int | None:
    seats = seats_best_first(opening.best_board(situation.hand))
    return next((seat for seat in seats if situation.hand.player(seat).stack), None)


def _common_card(situation: Situation) -> int | None:
    rules = situation.hand.table.rules
    other = replace(rules, common_card_counts=not rules.common_card_counts)
    return opening.best_board(situation.hand.under(other)).starter if situation.hand.common else None


def _low_room(room: Room) -> bool:
    return room.game.opens == "low"


def _common_card_settled(room: Room) -> bool:
    return room.can_deal_common_card() and not unsettled.silent_on_common_card(room.rules)


ALL_IN_PASSES = N_("When the best board is all-in, the next player clockwise starts.")

FIRST_TO_ACT_TRAPS = (
    Trap(
        "newest-card",
        N_("Only the newest card looked at"),
        N_("Read each board whole, not just its newest upcard."),
        _newest_card,
        basic=True,
        deal=partial(deal_boards, stacking=worst_card_newest),
    ),
    Trap(
        "high-board-in-low",
        N_("High board picked in a low game"),
        N_("In razz and high-low regular the lowest board starts."),
        _high_board,
        _low_room,
        basic=True,
    ),
    Trap(
        "low-board-in-stud8",
        N_("Low board picked in eight-or-better"),
        N_("Eight-or-better starts as seven-card stud does, with the highest board."),
        _low_board,
        lambda room: room.game.qualifier == 8,
        basic=True,
    ),
    Trap(
        "best-card-only",
        N_("One good card taken for the best board"),
        N_("One card does not make a board: read all of a player’s upcards together."),
        _best_card,
        deal=partial(deal_boards, stacking=with_decoy(Boards.best_card_elsewhere)),
    ),
    Trap(
        "kicker-missed",
        N_("A kicker missed"),
        N_("When boards begin alike, go on down, card by card, until they differ."),
        _kicker_missed,
        deal=partial(deal_boards, stacking=with_decoy(Boards.kicker)),
    ),
    Trap(
        "draw-counted",
        N_("A possible straight or flush counted"),
        N_("A possible straight or flush counts for nothing on a board."),
        _draw_counted,
        deal=partial(deal_boards, stacking=with_decoy(Boards.draw), from_street=5),
    ),
    Trap(
        "razz-pair-missed",
        N_("A pair missed on a low board"),
        N_("A board with no pair is lower than any board with one, however small."),
        _pair_missed,
        _low_room,
        deal=partial(deal_boards, stacking=with_decoy(Boards.small_pair)),
    ),
    Trap(
        "ace-high-on-low-board",
        N_("Ace read high on a low board"),
        N_("In a low board the ace is the lowest card."),
        _ace_high,
        _low_room,
        deal=partial(deal_boards, stacking=with_decoy(Boards.low_ace)),
    ),
    Trap(
        "tie-rule",
        N_("Tied boards settled the wrong way"),
        N_("Some rulebooks settle tied boards by seat, others by suit."),
        _other_tie_rule,
        setting="tied_boards",
        deal=partial(deal_boards, stacking=with_decoy(Boards.tied), best_first=True),
    ),
    Trap(
        "all-in-second-best",
        N_("All-in player’s turn given to the next best board"),
        ALL_IN_PASSES,
        _second_best,
        lambda room: room.seats(3),
        deal=partial(deal_boards, stacking=any_boards, best_all_in=True),
        involves=ALL_INS,
    ),
    Trap(
        "common-card",
        N_("Common card counted the wrong way"),
        N_("Some rulebooks add the common card to every board, and others do not."),
        _common_card,
        _common_card_settled,
        setting="common_card_counts",
        deal=deal_with_common_card,
        involves=COMMON_CARD,
    ),
)
