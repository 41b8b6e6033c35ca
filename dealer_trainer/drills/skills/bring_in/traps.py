"""The wrong ways to find the bring-in."""

from functools import partial

from ....engine import opening
from ....i18n import N_
from ...toolkit import ALL_INS, Situation, Trap
from .dealing import deal_door_cards


def bring_in_order(
    situation: Situation, flip_end: bool = False, flip_ace: bool = False, flip_suit: bool = False
) -> list[int]:
    """The seats in line for the bring-in, as a dealer with something backwards sees them."""
    ruling, doors = opening.bring_in(situation.hand), opening.door_cards(situation.hand)

    def order(seat: int) -> tuple[int, int]:
        rank, suit = doors[seat].order(ruling.ace_low != flip_ace)
        return rank, -suit if flip_suit else suit

    return sorted(doors, key=order, reverse=ruling.highest != flip_end)


def _wrong_end(situation: Situation) -> int | None:
    return opening.starter(situation.hand, bring_in_order(situation, flip_end=True)[0])


def _ace_wrong_way(situation: Situation) -> int | None:
    return opening.starter(situation.hand, bring_in_order(situation, flip_ace=True)[0])


def _suit_order(situation: Situation) -> int | None:
    return opening.starter(situation.hand, bring_in_order(situation, flip_suit=True)[0])


def _next_card(situation: Situation) -> int | None:
    return next((seat for seat in bring_in_order(situation) if situation.hand.player(seat).stack), None)


BRING_IN_TRAPS = (
    Trap(
        "wrong-end",
        N_("Low and high card mixed up"),
        N_("Look at the game first: in some the lowest upcard brings in, in others the highest."),
        _wrong_end,
        basic=True,
        turns_on="razz_bring_in",
    ),
    Trap(
        "ace-wrong-way",
        N_("Ace taken the wrong way up"),
        N_("For the bring-in the ace is low in razz and high-low regular, and high in the other games."),
        _ace_wrong_way,
        deal=partial(deal_door_cards, with_ace=True),
    ),
    Trap(
        "suit-order",
        N_("Suits in the wrong order"),
        N_("Suits go up in alphabetical order: clubs, diamonds, hearts, spades."),
        _suit_order,
        deal=partial(deal_door_cards, tied=True),
    ),
    Trap(
        "all-in-next-card",
        N_("All-in bring-in handed to the next card"),
        N_("Nobody takes over an all-in player’s bring-in: the betting starts on their left."),
        _next_card,
        lambda room: room.seats(3) and any(stakes.ante for stakes in room.stakes_dealt),
        deal=partial(deal_door_cards, all_in=True),
        involves=ALL_INS,
    ),
)
