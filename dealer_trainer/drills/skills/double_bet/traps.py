"""The wrong ways to rule on the double bet."""

from functools import partial

from ....cardroom.room import Room
from ....engine import Cards, Hand
from ....engine.double_bet import has_double_bet
from ....i18n import N_
from ...toolkit import Situation, Trap
from .dealing import deal_fourth_street, looks_paired, matching_another, nearly_pairing

CHOICE_LASTS = N_("The choice lasts until someone bets big, even after a check.")


def _tempting_boards(hand: Hand) -> list[Cards]:
    """The boards that would open the double bet to the seat to act, if they were pairs."""
    own_only = hand.table.rules.open_pair == "pair"
    return [hand.board(player.seat) for player in hand.still_in if player.seat == hand.to_act or not own_only]


def _other_game(situation: Situation) -> bool | None:
    return any(door.rank == fourth.rank for door, fourth in _tempting_boards(situation.hand)) or None


def _any_open_pair(situation: Situation) -> bool | None:
    return bool(situation.hand.round.open_pairs) or None


def _only_the_pair(situation: Situation) -> bool | None:
    return situation.hand.to_act in situation.hand.round.open_pairs


def _lost_after_check(situation: Situation) -> bool | None:
    hand = situation.hand
    return False if any(hand.player(seat).move == "check" for seat in hand.round.open_pairs) else None


def _lost_after_small_bet(situation: Situation) -> bool | None:
    return False if situation.hand.round.base else None


def _suited_or_connected(situation: Situation) -> bool | None:
    return any(map(looks_paired, _tempting_boards(situation.hand))) or None


def _matching_cards(situation: Situation) -> bool | None:
    hand = situation.hand
    fourths = [hand.board(player.seat)[1].rank for player in hand.still_in]
    return any(fourths.count(board[1].rank) > 1 for board in _tempting_boards(hand)) or None


def allows_double_bet(room: Room) -> bool:
    return has_double_bet(room.game, room.rules)


DOUBLE_BET_TRAPS = (
    Trap(
        "double-in-other-game",
        N_("Double bet allowed in razz or high-low"),
        N_("An open pair allows the big bet in seven-card stud, and in no other game."),
        _other_game,
        lambda room: not room.game.double_bet,
        key=False,
    ),
    Trap(
        "double-in-tournament",
        N_("Double bet allowed where the rulebook has none"),
        N_("This rulebook has no double bet, whatever the boards show."),
        _any_open_pair,
        lambda room: room.game.double_bet and room.rules.open_pair == "nobody",
        key=False,
    ),
    Trap(
        "only-the-pair",
        N_("Double bet kept for the pair alone"),
        N_("Under this rulebook one open pair gives every player the choice."),
        _only_the_pair,
        lambda room: room.game.double_bet and room.rules.open_pair == "anyone",
        key=True,
        deal=partial(deal_fourth_street, may_be_all_in=True),
    ),
    Trap(
        "anyone-may",
        N_("Double bet allowed without a pair"),
        N_("Under this rulebook only a player who shows a pair has the choice."),
        _any_open_pair,
        lambda room: room.game.double_bet and room.rules.open_pair == "pair",
        key=False,
    ),
    Trap(
        "lost-after-check",
        N_("Double bet refused after a check"),
        CHOICE_LASTS,
        _lost_after_check,
        # Under `pair`, the pair gets another turn only if someone bets and it may raise.
        lambda room: allows_double_bet(room) and (room.rules.open_pair == "anyone" or room.allows_a_raise()),
        key=True,
    ),
    Trap(
        "lost-after-small-bet",
        N_("Double bet refused after a small bet"),
        N_("A small bet may still be raised by the big bet."),
        _lost_after_small_bet,
        lambda room: allows_double_bet(room) and room.allows_a_raise(),
        key=True,
        deal=partial(deal_fourth_street, after_a_bet=True),
    ),
    Trap(
        "suited-or-connected",
        N_("Two close cards taken for a pair"),
        N_("Only two upcards of the same rank allow the double bet."),
        _suited_or_connected,
        allows_double_bet,
        key=False,
        deal=partial(deal_fourth_street, fourth_card=nearly_pairing),
    ),
    Trap(
        "matching-cards",
        N_("Two players’ matching cards taken for a pair"),
        N_("The pair must be on one player’s own board."),
        _matching_cards,
        allows_double_bet,
        key=False,
        deal=partial(deal_fourth_street, fourth_card=matching_another),
    ),
)
