"""The dealer's own moves in a whole hand, as moments to watch: bets coming in, cards going out, and pots pushed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...engine import Award, Hand, Seats, showdown
from ...i18n import Translator
from ..in_front import BetToTap
from ..table.frames import Frame, Moment, cards_in_words
from ..table.view import SeatView, TableView, face_down, pot_view, showdown_view, table_view, with_bet, with_no_bet
from ..words.names import pot_name, sentence, street_name
from ..words.showdown import pushes


def plays_face_up(hand: Hand) -> bool:
    """Whether every hand is turned up, as in a tournament once a player is all-in and the betting is over."""
    return hand.betting_over and len(hand.still_in) > 1 and showdown.showing_order(hand) is None


def bet_tapped(hand: Hand, in_front: Hand, tap: BetToTap) -> Moment:
    """The table once a bet has gone back in part, or has closed a pot."""

    def draw(_: Translator) -> Frame:
        def as_left(seat: SeatView) -> SeatView:
            return with_bet(seat, "", hand, left, _) if (left := tap.bets[seat.seat]) else with_no_bet(seat)

        count = len(tap.pots) + (not tap.returned)
        pots = tuple(pot_view(pot_name(index, count, _), hand, chips, _) for index, chips in enumerate(tap.pots))
        return Frame("", replace(table_view(in_front, _).with_seats(as_left), pots=pots))

    return Moment(hand, draw)


def bets_brought_in(hand: Hand) -> Moment:
    def draw(_: Translator) -> Frame:
        view = _table(hand, _)
        return Frame(cards_in_words(view, _) if plays_face_up(hand) else "", view)

    return Moment(hand, draw)


def with_bets_coming_in(moment: Moment, before: Moment) -> Moment:
    """A moment with the bets that lay in front before it on their way to the middle."""

    def collecting(frame: Frame, _: Translator) -> Frame:
        was = before.draw(_).table.seats
        view = frame.table.with_seats(lambda seat: replace(seat, collected=was[seat.seat - 1].in_front))
        return Frame(" ".join([_("The bets come in."), frame.caption]).strip(), view)

    return moment.changed(collecting)


def with_trace(moment: Moment, trace: Callable[[TableView], TableView]) -> Moment:
    """A moment with what an earlier error has left on the table, both drawn and in words."""

    def traced(frame: Frame, _: Translator) -> Frame:
        view = trace(frame.table)
        return Frame(frame.caption.replace(cards_in_words(frame.table, _), cards_in_words(view, _)), view)

    return moment.changed(traced)


def burning(hand: Hand) -> Moment:
    def draw(_: Translator) -> Frame:
        view = _table(hand, _)
        return Frame(_("You burn a card."), replace(view, burns=view.burns + 1, is_burning=True))

    return Moment(hand, draw)


def street_dealt(hand: Hand) -> Moment:
    def draw(_: Translator) -> Frame:
        dealt = [] if hand.common else [player.seat for player in hand.still_in]
        view = _table(hand, _).with_seats(lambda seat: replace(seat, motion="dealt"), dealt)
        return Frame(f"{sentence(street_name(hand.street, _))}. {cards_in_words(view, _)}", view)

    return Moment(hand, draw)


def pots_settled(hand: Hand, paid: Sequence[Award], first: int, beaten: Seats) -> Moment:
    """The showdown once the pots from this place on are pushed, and these hands are face down."""

    def draw(_: Translator) -> Frame:
        def with_winnings(seat: SeatView) -> SeatView:
            won = sum(award.won[seat.seat - 1] for award in paid[first:])
            seat = face_down(seat) if seat.seat in beaten else seat
            seat = replace(seat, motion="paid") if paid[first:] and paid[first].won[seat.seat - 1] else seat
            return with_bet(seat, _("Wins"), hand, won, _) if won else seat

        is_shown = showdown.readable(hand)
        view = (showdown_view(hand, _) if is_shown else table_view(hand, _)).with_seats(with_winnings)
        view = replace(view, pots=view.pots[:first])
        if paid[first:]:
            return Frame(sentence(_("you push %(pushes)s.", pushes=pushes(hand, list(paid[first].won), _))), view)
        return Frame(cards_in_words(view, _) if is_shown else "", view)

    return Moment(hand, draw)


def _table(hand: Hand, _: Translator) -> TableView:
    """The table before the showdown. Where hands play face up, a seventh card is dealt face down all the same."""

    def turned_up(seat: SeatView) -> SeatView:
        return replace(seat, cards=(*hand.player(seat.seat).cards[:6], *seat.cards[6:]))

    view = table_view(hand, _)
    if not plays_face_up(hand):
        return view
    return view.with_seats(turned_up, [player.seat for player in hand.still_in])
