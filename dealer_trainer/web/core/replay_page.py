"""Stepping through a hand on the table, an action at a time."""

from collections.abc import Callable, Sequence

from flask import Response, render_template, request

from ...drills.view import showdown_view, table_view
from ...drills.words.names import sentence, street_name
from ...drills.words.narration import announce, standing
from ...engine.hand import Action, Hand
from ...engine.play import apply
from ...engine.showdown import readable, showing_order
from ...formats.phh import write_hand
from .downloads import download
from .language import translator


def render_replay(template: str, moments: Sequence[Hand], address: Callable[[int], str], **extra: object) -> str:
    """Draw a hand after as many actions as `at` in the query says. A street's cards come out in one step."""
    _, last = translator(), len(moments) - 1
    stops = [at for at, hand in enumerate(moments) if at == last or (at and not _mid_deal(hand))]
    at = min(stops, key=lambda stop: abs(stop - request.args.get("at", 0, type=int)))
    hand, place = moments[at], stops.index(at)
    told = [*(announce(moments[at - 1], hand, _) if at else ()), *(standing(hand, _) if at == last else ())]
    streets = {moments[stop].street: stop for stop in reversed(stops) if moments[stop].street}
    return render_template(
        template,
        table=showdown_view(hand, _) if readable(hand) else table_view(hand, _, focus=hand.to_act),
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


def phh_download(hand: Hand) -> Response:
    """Send a hand as PHH. A showdown is written with its shows, which other programs expect."""
    if readable(hand) and not any(action.verb == "show" for action in hand.actions):
        for seat in showing_order(hand) or [player.seat for player in hand.still_in]:
            hand = apply(hand, Action("show", seat, cards=hand.own_cards(seat)))
    return download(write_hand(hand).encode(), f"{hand.table.game.id}-hand", "phh")


def _mid_deal(hand: Hand) -> bool:
    dealt = {len(player.cards) for player in hand.still_in}
    return hand.actions[-1].verb == "deal" and dealt != {hand.street}
