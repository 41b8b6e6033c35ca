"""Sending a hand as a PHH file that other programs can read too."""

from collections.abc import Sequence
from random import Random

from flask import Response
from msgspec import structs

from ...drills.dealing.deck import dealt_on
from ...engine import Action, Hand, apply
from ...engine.showdown import readable, showing_order
from ...formats.phh import comments, write_hand
from ...school.storage.tables import Item
from ..request import N_, download, translator


def phh_download(hand: Hand, notes: Sequence[str]) -> Response:
    """Send a hand as PHH, under these notes. A showdown is written with its shows, which other programs expect."""
    hand = with_shows(hand)
    # Other programs take entering for an all-in player's bring-in only as a post.
    first = next((place for place, action in enumerate(hand.actions) if action.verb != "deal"), 0)
    if hand.actions and hand.actions[first].verb == "call":
        post = Action("post", hand.actions[first].seat)
        hand = structs.replace(hand, actions=(*hand.actions[:first], post, *hand.actions[first + 1 :]))
    return download((comments(notes) + write_hand(hand)).encode(), f"{hand.table.game.id}-hand", "phh")


def item_download(item: Item) -> Response:
    """Send a question's hand. One that stops between streets is dealt on, since other programs fail on blanks."""
    hand, notes = item.hand, []
    if not item.whole and (dealt := dealt_on(hand, Random(write_hand(hand)))) != hand:
        message = N_("The question stops after action %(place)s. The cards after that are dealt only for this file.")
        hand, notes = dealt, [translator()(message, place=len(hand.actions))]
    return phh_download(hand, notes)


def with_shows(hand: Hand) -> Hand:
    """The hand with every player's show written out, if it has reached a showdown without any."""
    if readable(hand) and not any(action.verb == "show" for action in hand.actions):
        for seat in showing_order(hand) or [player.seat for player in hand.still_in]:
            hand = apply(hand, Action("show", seat, cards=hand.own_cards(seat)))
    return hand
