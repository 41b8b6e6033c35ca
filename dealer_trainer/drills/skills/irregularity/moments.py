"""The moments of a legal hand at which a mistake can happen, and to whom."""

from collections.abc import Callable

from ....engine import Hand, Player, betting, board_value, high_value, history
from ....engine.opening import best_board
from ....engine.ranking import STRAIGHTS_AND_FLUSHES


def _first_deal(hand: Hand, player: Player) -> bool:
    """Whether a mistake on the first deal can happen to this player.

    An exposed first or second card of the whole deal is a misdeal in some books, so seats 1 and 2 are spared.
    """
    return hand.street == 3 and hand.round_opening and player.seat > 2 and player.stack > 0


def _not_the_bring_in(hand: Hand, player: Player) -> bool:
    return _first_deal(hand, player) and player.seat != hand.bring_in


def _wrong_bring_in(hand: Hand, player: Player) -> bool:
    """Whether this player can bring it in by mistake.

    The right seat and the next player both need chips, to bring it in and to call.
    """
    following = hand.player(player.seat % len(hand.players) + 1)
    able = hand.to_act == hand.bring_in and following.stack > 0
    return _not_the_bring_in(hand, player) and able and following.seat != hand.bring_in


def _river(hand: Hand) -> bool:
    return hand.street == 7 and hand.round_opening and hand.river == "normal"


def _first_river(hand: Hand, player: Player) -> bool:
    return _river(hand) and player is hand.still_in[0] and player.stack > 0


def _later_river(hand: Hand, player: Player) -> bool:
    return _river(hand) and player is not hand.still_in[0] and player.stack > 0


def _exposed_card_takes_the_lead(hand: Hand, player: Player) -> bool:
    """Whether this player's last card, dealt face up, would give them the best board.

    Otherwise every book names the same seat, and a wrong choice would be right too. Five upcards that make a straight
    or a flush are unsettled, and no source ranks five low upcards against four.
    """
    if not _later_river(hand, player) or player.seat == hand.to_act or best_board(hand).low:
        return False
    exposed = high_value(hand.own_cards(player.seat)[2:])
    return (
        exposed.category not in STRAIGHTS_AND_FLUSHES
        and all(exposed.category > board_value(hand.board(other.seat), False).category for other in hand.still_in)
        and hand.to_act == next(then.to_act for then in history(hand) if then.street == 6)
    )


def _facing_a_bet(hand: Hand, player: Player) -> bool:
    return player.seat == hand.to_act and hand.street > 3 and betting.to_call(hand, player) > 0


def _facing_no_bet(hand: Hand, player: Player) -> bool:
    return player.seat == hand.to_act and 3 < hand.street < 7 and not hand.round.price and len(hand.with_chips) > 2


def _beaten_on_board(hand: Hand, player: Player) -> bool:
    if not hand.table.game.is_seven_card_high or hand.street < 7 or not _facing_a_bet(hand, player):
        return False
    return board_value(hand.board(hand.round.last_wagerer or 0), False) > high_value(hand.showdown_cards(player.seat))


def _to_act_before_a_burn(hand: Hand, player: Player) -> bool:
    return _facing_a_bet(hand, player) and hand.street < 6 and hand.table.rules.burns


def _showdown(hand: Hand, player: Player) -> bool:
    return hand.street == 7 and hand.betting_over and hand.river == "normal" and len(hand.still_in) > 1


MOMENTS: dict[str, Callable[[Hand, Player], bool]] = {
    "first-deal": _first_deal,
    "the-bring-in": lambda hand, player: _first_deal(hand, player) and player.seat == hand.bring_in,
    "not-the-bring-in": _not_the_bring_in,
    "wrong-bring-in": _wrong_bring_in,
    "facing-a-bet": _facing_a_bet,
    "facing-no-bet": _facing_no_bet,
    "to-act-before-a-burn": _to_act_before_a_burn,
    "burned-river": lambda hand, player: _river(hand) and hand.table.rules.burns,
    "all-in-river": lambda hand, player: _river(hand) and player.all_in,
    "first-river": lambda hand, player: _first_river(hand, player) and len(hand.with_chips) > 2,
    "first-river-heads-up": lambda hand, player: _first_river(hand, player) and len(hand.still_in) == 2,
    "later-river": _later_river,
    "river-takes-the-lead": _exposed_card_takes_the_lead,
    "beaten-on-board": _beaten_on_board,
    "showdown": _showdown,
}
