"""Stepping through a hand on the table, an action at a time."""

from collections.abc import Callable, Sequence
from random import Random

from flask import Response, render_template, request

from ...drills.dealing.deck import dealt_on
from ...drills.view import TableView, table_view
from ...drills.words.names import amount, sentence, street_name
from ...drills.words.narration import announce, stacks_line, standing
from ...drills.words.showdown import explain_awards
from ...engine.hand import Action, Hand
from ...engine.play import apply
from ...engine.showdown import awards, finished, readable, showing_order
from ...formats.phh import comments, write_hand
from ...i18n import N_
from ...school.storage.tables import Item
from .downloads import download
from .language import translator


def render_replay(template: str, moments: Sequence[Hand], address: Callable[[int], str], **extra: object) -> str:
    """Draw a hand after as many actions as `at` in the query says. A street's cards come out in one step."""
    _, last = translator(), len(moments) - 1
    stops = [at for at, hand in enumerate(moments) if at == last or (at and not _mid_deal(hand))]
    at = min(stops, key=lambda stop: abs(stop - request.args.get("at", 0, type=int)))
    hand, place = moments[at], stops.index(at)
    paid = explain_awards(hand, _) if at == last and finished(hand) else None
    ending = [stacks_line(hand, _)] if paid else standing(hand, _) if at == last else ()
    told = [*(announce(moments[at - 1], hand, _) if at else ()), *ending]
    won = [sum(pots) for pots in zip(*(award.won for award in awards(hand)), strict=True)] if paid else []
    streets = {moments[stop].street: stop for stop in reversed(stops) if moments[stop].street}
    return render_template(
        template,
        table=_table_at(hand),
        paid=paid,
        marks={seat: ("right", f"+{amount(hand, chips, _)}") for seat, chips in enumerate(won, 1) if chips},
        told=[line for said in told for line in said.splitlines()],
        back=address(stops[place - 1]) if place else None,
        onward=address(stops[place + 1]) if at < last else None,
        streets=[
            (street, sentence(street_name(street, _)), address(stop), street == hand.street)
            for street, stop in sorted(streets.items())
        ],
        end=address(last),
        **extra,
    )


def phh_download(hand: Hand, notes: Sequence[str] = ()) -> Response:
    """Send a hand as PHH, under these notes. A showdown is written with its shows, which other programs expect."""
    if readable(hand) and not any(action.verb == "show" for action in hand.actions):
        for seat in showing_order(hand) or [player.seat for player in hand.still_in]:
            hand = apply(hand, Action("show", seat, cards=hand.own_cards(seat)))
    # Other programs take entering for an all-in player's bring-in only as a post.
    first = next((place for place, action in enumerate(hand.actions) if action.verb != "deal"), 0)
    if hand.actions and hand.actions[first].verb == "call":
        hand = hand._replace(
            actions=(*hand.actions[:first], Action("post", hand.actions[first].seat), *hand.actions[first + 1 :])
        )
    return download((comments(notes) + write_hand(hand)).encode(), f"{hand.table.game.id}-hand", "phh")


def item_download(item: Item) -> Response:
    """Send a question's hand. One that stops between streets is dealt on, since other programs fail on blanks."""
    hand, notes = item.hand, []
    if not item.whole and (dealt := dealt_on(hand, Random(write_hand(hand)))) != hand:
        message = N_("The question stops after action %(place)s. The cards after that are dealt only for this file.")
        hand, notes = dealt, [translator()(message, place=len(hand.actions))]
    return phh_download(hand, notes)


def _table_at(hand: Hand) -> TableView:
    """The table, with the hands that have been shown or that reach the showdown turned up."""
    shown = {action.seat for action in hand.actions if action.verb == "show"}
    claiming = [player.seat for player in hand.still_in if player.seat not in hand.mucks]
    contested = finished(hand) and len(claiming) > 1
    turned_up = tuple(seat for seat in claiming if contested or seat in shown)
    return table_view(hand, translator(), turned_up=turned_up, focus=hand.to_act)


def _mid_deal(hand: Hand) -> bool:
    dealt = {len(player.cards) for player in hand.still_in}
    return hand.actions[-1].verb == "deal" and dealt != {hand.street}
