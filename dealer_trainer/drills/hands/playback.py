"""What the trainee watches of a whole hand: between two decisions, and from the last of them to the last push."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from ...cardroom.chips import Chips
from ...engine import Award, Hand, Move, betting, history, showdown
from ...engine.showdown import losers
from ...i18n import N_, Translator
from ..hand_skill import HandSkill
from ..in_front import before_bets_come_in
from ..question import Question
from ..table.view import SeatView, TableView, face_down, showdown_view, table_view, with_bet
from ..words.calls import pot_call
from ..words.names import pot_name, seat_names, sentence, street_name
from ..words.narration import called, uncalled_note, unsettled_note
from ..words.showdown import pushes

# Seconds that a simulated player takes.
PACES = {"slow": 1.5, "normal": 0.8, "fast": 0.35, "instant": 0.0}
PACE_NAMES = {"slow": N_("Slow"), "normal": N_("Normal"), "fast": N_("Fast"), "instant": N_("No pauses")}
EXAM_PACE = "normal"

_SAID: dict[Move, str] = {
    "post": N_("I’ll bring it in."),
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


# A frame that is not drawn yet, so that frames can be counted cheaply.
Beat = Callable[[Translator], Frame]


def frames(question: Question, since: int, _: Translator) -> list[Frame]:
    """The frames from the moment after `since` actions up to the question.

    They give no ruling that is still to be asked.
    """
    return _drawn(_leading_to(question, since), question.room.chips, _)


def pauses(question: Question, since: int, pace: str) -> float:
    return len(_leading_to(question, since)) * PACES[pace]


def ending(hand: Hand, since: int, chips: Chips, _: Translator) -> list[Frame]:
    """The frames from a hand's last decision to its end: any bets left, then each pot read and pushed."""
    return _drawn(_ending(hand, since), chips, _)


def ending_pauses(hand: Hand, since: int, pace: str) -> float:
    return len(_ending(hand, since)) * PACES[pace]


def _drawn(beats: Sequence[Beat], chips: Chips, _: Translator) -> list[Frame]:
    return [replace(frame := beat(_), table=replace(frame.table, chips=chips)) for beat in beats]


def _leading_to(question: Question, since: int) -> list[Beat]:
    situation = question.situation
    leaves_bets = isinstance(question.skill, HandSkill) and question.skill.leaves_bets(situation)
    return list(_play(situation.moments[since:], collect_last=not leaves_bets))


def _ending(hand: Hand, since: int) -> list[Beat]:
    beats = list(_play(history(hand)[since:], collect_last=True))
    paid = showdown.awards(hand) if showdown.finished(hand) else []
    for index in reversed(range(len(paid))):
        if showdown.readable(hand) and losers(paid, index):
            beats.append(partial(_turn_down, hand, paid, index))
        beats.append(partial(_push, hand, paid, index))
    return beats


def _play(moments: Sequence[Hand], collect_last: bool) -> Iterator[Beat]:
    """A frame for each betting action, and one for each street, in which the last round's bets come in."""
    in_front = None
    for before, after in pairwise(moments):
        action = after.actions[-1]
        if after.street != before.street:
            yield partial(_deal, before, after, in_front)
            in_front = None
        elif action.verb not in ("deal", "show", "muck"):
            in_front = before_bets_come_in(before, action)
            yield partial(_act, before, after, in_front)
    if collect_last and in_front and not moments[-1].to_act and any(player.bet for player in in_front.players):
        yield partial(_collect, moments[-1], in_front)


def _act(before: Hand, after: Hand, in_front: Hand, _: Translator) -> Frame:
    move, chips = betting.move_made(before, action := after.actions[-1])
    says = _("I’m all in.") if chips == before.player(action.seat).stack else _(_SAID[move])
    # A hand that folds is still drawn, on its way to the muck.
    cards = table_view(before, _).seats[action.seat - 1].cards if move == "fold" else None

    def speaking(seat: SeatView) -> SeatView:
        if cards:
            return replace(seat, says=says, motion="mucked", cards=cards, folded=False, standing="")
        return replace(seat, says=says, motion="acts")

    caption = " ".join([called(before, after, _), *unsettled_note(before, after, _)])
    return Frame(caption, table_view(in_front, _).with_seats(speaking, [action.seat]))


def _deal(before: Hand, after: Hand, in_front: Hand | None, _: Translator) -> Frame:
    dealt = [] if after.common else [player.seat for player in after.still_in]
    view = _collecting(after, in_front, _).with_seats(lambda seat: replace(seat, motion="dealt"), dealt)
    return Frame(" ".join([sentence(street_name(after.street, _)) + ".", *unsettled_note(before, after, _)]), view)


def _collect(hand: Hand, in_front: Hand, _: Translator) -> Frame:
    caption = " ".join([*uncalled_note(in_front, hand, _), _("The bets come in.")])
    return Frame(caption, _collecting(hand, in_front, _))


def _collecting(hand: Hand, in_front: Hand | None, _: Translator) -> TableView:
    """The table, with the called bets of the round before on their way to the middle."""
    view, worth = table_view(hand, _), hand.table.stakes.worth
    if not in_front:
        return view
    called_in = {one.seat: one.bet - one.put_in + hand.player(one.seat).put_in for one in in_front.players}
    return view.with_seats(lambda seat: replace(seat, collected=worth(max(called_in[seat.seat], 0))))


def _turn_down(hand: Hand, paid: list[Award], index: int, _: Translator) -> Frame:
    beaten = losers(paid, index)
    view = _settled(hand, paid, index + 1, _).with_seats(face_down, beaten)
    said = _named(paid, index, pot_call(hand, paid[index], _), _)
    return Frame(said + " " + _("You turn the cards of %(seats)s face down.", seats=seat_names(beaten, _)), view)


def _push(hand: Hand, paid: list[Award], index: int, _: Translator) -> Frame:
    winners = [seat for seat, won in enumerate(paid[index].won, 1) if won]
    view = _settled(hand, paid, index, _).with_seats(lambda seat: replace(seat, motion="paid"), winners)
    said = _("you push %(pushes)s.", pushes=pushes(hand, list(paid[index].won), _))
    return Frame(_named(paid, index, said, _), view)


def _named(paid: list[Award], index: int, said: str, _: Translator) -> str:
    return _("%(pot)s: %(call)s", pot=pot_name(index, len(paid), _), call=said) if paid[1:] else sentence(said)


def _settled(hand: Hand, paid: list[Award], first: int, _: Translator) -> TableView:
    """The table once the pots from this place on are pushed, and their losers turned face down."""
    shown = showdown.readable(hand)
    view = showdown_view(hand, _) if shown else table_view(hand, _)
    beaten = [seat for index in range(first, len(paid)) for seat in losers(paid, index)] if shown else []

    def with_winnings(seat: SeatView) -> SeatView:
        won = sum(award.won[seat.seat - 1] for award in paid[first:])
        seat = face_down(seat) if seat.seat in beaten else seat
        return with_bet(seat, _("Wins"), hand, won, _) if won else seat

    return replace(view.with_seats(with_winnings), pots=view.pots[:first])
