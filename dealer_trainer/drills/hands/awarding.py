"""The dealer's duties at the showdown, a pot at a time: turn its losers down, cut it if it is shared, and push it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine import Award, Hand, Seats, showdown
from ...errors import Refusal
from ...i18n import N_, Translator
from ..answers.chips import read_chips
from ..answers.kind import only
from ..answers.payout import DOES_NOT_ADD_UP
from ..cues import AwardsPots
from ..table.frames import Frame
from ..table.view import face_down
from .conduct import Conduct
from .turn import BUTTONS, Duty, Place, Turn


@dataclass
class _AtPot(Duty):
    hand: Hand
    paid: Sequence[Award]
    index: int
    step: int | None
    cue: AwardsPots | None

    @property
    def award(self) -> Award:
        return self.paid[self.index]

    @property
    def winners(self) -> Seats:
        return tuple(seat for seat, won in enumerate(self.award.won, 1) if won)

    def misawarded(self, turn: Turn, award: Award, conduct: Conduct, seat: int | None = None) -> None:
        """Mark this pot as it was given, with the others as they should be."""
        given = [award if index == self.index else right for index, right in enumerate(self.paid)]
        if self.cue:
            turn.wrong(self.cue.answer_for(given), conduct, seat)
        else:
            turn.remark(N_("That was not right, so the pot goes to its winner."))
        turn.advance()


@dataclass
class TurnLosersDown(_AtPot):
    """Turn a pot's losers down. A tap on the pot ends it; so does one on its winner, once theirs is the only hand."""

    losers: Seats
    # The hands that are face up for this pot.
    contenders: Seats

    def take(self, turn: Turn) -> None:
        name, about = turn.move.name, turn.move.about
        face_up = tuple(seat for seat in self.contenders if seat not in turn.place.turned)
        if (name, about) == ("pot", self.index) or (name == "seat" and face_up == (about,)):
            self._push(turn, face_up)
        elif name == "pot":
            turn.slip("main-pot-first", explained=False)
            turn.remark(N_("The last side pot is settled first, and the main pot last."))
        elif name == "seat" and about in face_up:
            self._turn_down(turn, about, face_up)
        elif name == "seat" and about in self.paid[0].pot.eligible and about not in self.award.pot.eligible:
            turn.remark(N_("That hand is not in this side pot. It stays face up until its own pot is read."))
        elif name in BUTTONS:
            turn.remark(N_("The betting is over, and the pot is waiting."))

    def prompt(self, place: Place, _: Translator) -> str:
        if len(self.contenders) == 1:
            return _("Only one hand is left for this pot. Tap the pot, to push it.")
        if self.index:
            return _(
                "The last side pot comes first. Tap each of its losers, to turn them face down. Then tap that pot."
            )
        return _("Tap each losing hand, to turn it face down. Then tap the pot.")

    def drawn(self, frame: Frame, place: Place, _: Translator) -> Frame:
        if not place.turned:
            return frame
        caption = _("Seat %(seat)s is face down.", seat=place.turned[-1])
        return Frame(caption, frame.table.at_rest().with_seats(face_down, place.turned))

    def _turn_down(self, turn: Turn, seat: int, face_up: Seats) -> None:
        if seat in self.losers:
            turn.change(turned=(*turn.place.turned, seat))
        elif seat in self.winners:
            others = tuple(other for other in face_up if other != seat)
            self.misawarded(turn, self._among(others), "winner-turned-down", seat)
        else:
            turn.remark(N_("That hand is still in another pot, so it stays face up."))

    def _push(self, turn: Turn, face_up: Seats) -> None:
        if beaten := tuple(seat for seat in face_up if seat in self.losers):
            # Left face up, a beaten hand shares the pot.
            side = "high" if self.award.high else "low"
            sharing = {"high": self.award.high, "low": self.award.low}
            sharing[side] = tuple(sorted({*sharing[side], *beaten}))
            given = showdown.divide(self.hand, self.award.pot, sharing["high"], sharing["low"])
            self.misawarded(turn, given, "loser-left-up", beaten[0])
        else:
            turn.right()

    def _among(self, seats: Seats) -> Award:
        """The pot as it would go with only these hands in it."""
        high, low = (
            showdown.winners(showdown.readings(self.hand, side, seats), side, seats) for side in ("high", "low")
        )
        return showdown.divide(self.hand, self.award.pot, high, low)


@dataclass
class CutShares(_AtPot):
    """Cut a shared pot among its winners."""

    def take(self, turn: Turn) -> None:
        if turn.move.name != "answer":
            return
        stakes, size = self.hand.table.stakes, self.award.pot.amount
        won = tuple(
            read_chips(only(turn.move.entries, f"push-{self.index}-{seat}"), stakes.chip) if seat in self.winners else 0
            for seat in range(1, len(self.award.won) + 1)
        )
        if sum(won) != size:
            raise Refusal(DOES_NOT_ADD_UP, pushed=stakes.worth(sum(won)), pot=stakes.worth(size))
        if won == self.award.won:
            turn.right()
        else:
            self.misawarded(turn, self.award._replace(won=won), "wrong-shares")

    def prompt(self, place: Place, _: Translator) -> str:
        return _("This pot is shared. Cut it, and push each share.")

    def asks(self, place: Place) -> bool:
        return True
