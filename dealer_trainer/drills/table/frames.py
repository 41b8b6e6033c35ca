"""A moment of a hand in play, as it is watched: the table, and the same in words for those who cannot see it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from ...engine import Hand, Move, Seats, betting
from ...i18n import N_, Translator
from ..in_front import before_bets_come_in
from ..words.names import card_name, seat_names
from ..words.narration import called, move_in_words
from .view import MOVE_LABELS, SeatView, TableView, antes_view, table_view, with_bet

_SAID: dict[Move, str] = {
    "post": N_("Bring-in."),
    "check": N_("Check."),
    "call": N_("Call."),
    "fold": N_("Fold."),
    "complete": N_("Complete."),
    "bet": N_("I’ll bet."),
    "raise": N_("Raise."),
}


@dataclass(frozen=True)
class Frame:
    caption: str
    table: TableView

    def with_seat(self, seat: int, change: Callable[[SeatView], SeatView]) -> "Frame":
        return replace(self, table=self.table.with_seats(change, [seat]))


class Moment(NamedTuple):
    # The legal hand as it then stands.
    hand: Hand
    draw: Callable[[Translator], Frame]

    def changed(self, change: Callable[[Frame, Translator], Frame]) -> "Moment":
        return Moment(self.hand, lambda _: change(self.draw(_), _))

    def at_rest(self) -> "Moment":
        """The same table, once nothing on it moves and nobody speaks."""
        return self.changed(lambda frame, _: Frame("", frame.table.at_rest()))


def standing_still(hand: Hand) -> Moment:
    return Moment(hand, lambda _: Frame("", table_view(hand, _)))


def betting_action(before: Hand, after: Hand) -> Moment:
    """The action between two moments of a hand. If it ends the round, the bets still lie in front."""
    return Moment(after, partial(_betting_action, before, after))


def wrong_move(hand: Hand, seat: int, move: Move, total: int) -> Moment:
    """A move that the hand does not hold. It looks and reads like any other."""

    def draw(_: Translator) -> Frame:
        def making_it(was: SeatView) -> SeatView:
            return replace(with_bet(was, _(MOVE_LABELS[move]), hand, total, _), says=_(_SAID[move]), motion="acts")

        return Frame(move_in_words(hand, seat, move, total, _), table_view(hand, _)).with_seat(seat, making_it)

    return Moment(hand, draw)


def antes_out(hand: Hand, missing: Seats = ()) -> Moment:
    def draw(_: Translator) -> Frame:
        view = antes_view(hand, _, missing)
        anted = tuple(seat.seat for seat in view.seats if seat.in_front)
        return Frame(_("Antes from %(seats)s.", seats=seat_names(anted, _)), view)

    return Moment(hand, draw)


def cards_in_words(view: TableView, _: Translator) -> str:
    """Each hand on the table: what lies face up, and how many cards do not."""

    def held(seat: SeatView) -> str:
        down = seat.cards.count(None)
        backs = [_.ngettext("%(num)s card face down", "%(num)s cards face down", down)] if down else []
        cards = ", ".join([*(card_name(card, _) for card in seat.cards if card), *backs])
        return _("Seat %(seat)s: %(cards)s", seat=seat.seat, cards=cards) + "."

    common = [_("The common card is %(card)s.", card=card_name(view.common, _))] if view.common else []
    return " ".join([*(held(seat) for seat in view.seats if seat.cards), *common])


def _betting_action(before: Hand, after: Hand, _: Translator) -> Frame:
    action = after.actions[-1]
    move, chips = betting.move_made(before, action)
    says = _("I’m all in.") if chips == before.player(action.seat).stack else _(_SAID[move])
    frame = Frame(called(before, after, _), table_view(before_bets_come_in(before, action), _))
    if move != "fold":
        return frame.with_seat(action.seat, lambda seat: replace(seat, says=says, motion="acts"))
    # The hand is still drawn, on its way to the muck.
    cards = table_view(before, _).seats[action.seat - 1].cards
    return frame.with_seat(action.seat, lambda seat: replace(seat, says=says, motion="mucked", cards=cards))
