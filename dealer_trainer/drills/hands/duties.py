"""The dealer's duties up to the showdown: the bets, the burn, the deal, who starts, and what a player asks."""

from dataclasses import dataclass, replace

from ...i18n import N_, Translator
from ..cues import BurnsCard, CountsStub, CutsBets, PlayerAsks, PlayerThinks
from ..in_front import BetToTap
from ..table.frames import Frame
from .turn import BUTTONS, Duty, Place, Turn

WATCH_THE_PLAYERS = N_("The players are acting. Watch each turn and each amount.")
_NO_BETS_OUT = N_("There are no bets to bring in.")


@dataclass
class Pause(Duty):
    """The players are still acting, and one takes a moment. Play goes on by itself."""

    step: int | None = None
    cue: PlayerThinks | None = None
    is_the_decision = True

    def take(self, turn: Turn) -> None:
        if turn.move.name in ("wait", "next"):
            turn.right()
        elif self.cue and turn.move.name in ("burn", "deal"):
            turn.wrong(self.cue.dealt_anyway, "dealt-too-early")
            turn.advance()
        elif turn.hand.to_act:
            turn.too_early()

    def prompt(self, place: Place, _: Translator) -> str:
        return _(WATCH_THE_PLAYERS)


@dataclass
class TapBet(Duty):
    """Return uncalled chips, or cut a side pot."""

    tap: BetToTap
    # The seats of the bets to be tapped after this one.
    later: tuple[int, ...]
    step: int | None = None
    cue: CutsBets | None = None
    is_the_decision = True

    def take(self, turn: Turn) -> None:
        name, seat = turn.move.name, turn.move.about
        is_live = name == "seat" and not turn.hand.player(seat).folded_on
        if name == "seat" and seat in self.tap.seats:
            turn.right()
        elif name == "seat" and seat in self.later:
            turn.remark(N_("Give back any uncalled chips first, and then begin with the smallest all-in."))
        elif self.cue and (name in BUTTONS or is_live):
            turn.wrong(self.cue.all_in_one, "wrong-bet" if is_live else "bets-not-level", seat if is_live else None)
            turn.ask_again()
        elif name in BUTTONS:
            turn.remark(N_("That last bet was not called. Tap it, to give it back."))

    def prompt(self, place: Place, _: Translator) -> str:
        if self.tap.returned:
            return _(
                "Seat %(seat)s’s bet was not called in full. Tap it, to give back the rest.", seat=self.tap.seats[0]
            )
        return _("Seat %(seat)s is all-in for less. Tap that bet, to take as much from each.", seat=self.tap.seats[0])


@dataclass
class BringBetsIn(Duty):
    antes: bool = False
    step = None

    def take(self, turn: Turn) -> None:
        if turn.move.name == "bets-in":
            turn.right()
        elif turn.move.name in (*BUTTONS, "stub", "pot"):
            # Rooms differ on this order, so it costs nothing.
            turn.remark(N_("Bring the antes in first.") if self.antes else N_("Bring the bets in first."))

    def prompt(self, place: Place, _: Translator) -> str:
        return _("Everyone has anted. Tap Bets in.") if self.antes else _("The round is over. Tap Bets in.")


@dataclass
class Burn(Duty):
    step: int | None = None
    cue: BurnsCard | None = None
    is_the_decision = True

    def take(self, turn: Turn) -> None:
        if turn.move.name == "burn":
            turn.right()
        elif turn.move.name == "deal" and self.cue:
            turn.wrong(self.cue.forgotten, "burn-forgotten")
            turn.ask_again()
        elif turn.move.name == "deal":
            turn.slip("burn-forgotten")
            turn.ask_again()
        elif turn.move.name == "bets-in":
            turn.remark(_NO_BETS_OUT)

    def prompt(self, place: Place, _: Translator) -> str:
        return _("Tap Burn: the top card is set aside before each new street.")


@dataclass
class Deal(Duty):
    is_first: bool = False
    step = None

    def take(self, turn: Turn) -> None:
        if turn.move.name == "deal":
            turn.right()
        elif turn.move.name == "burn":
            turn.remark(N_("No card is burned before the first deal.") if self.is_first else N_("One burn is enough."))
        elif turn.move.name == "bets-in":
            turn.remark(_NO_BETS_OUT)

    def prompt(self, place: Place, _: Translator) -> str:
        return _("Tap Deal.")


@dataclass
class LastCard(Duty):
    """A burn or a deal when the stub may be short. A tap on the stub counts it, and asks how to deal."""

    routine: Burn | Deal
    step: int
    cue: CountsStub
    is_short: bool
    is_the_decision = True

    def take(self, turn: Turn) -> None:
        to_the_cards = 2 if isinstance(self.routine, Burn) else 1
        if turn.place.stage == "count" and turn.move.name == "answer":
            turn.answer(self.step, turn.timeline.questions[self.step].read(turn.move.entries))
            if self.is_short:
                turn.advance(to_the_cards)
            else:
                turn.change(stage="")
        elif turn.move.name == "stub":
            turn.change(stage="count")
        elif turn.move.name == "deal" and self.is_short:
            turn.wrong(self.cue.uncounted, "stub-uncounted")
            turn.advance(to_the_cards)
        else:
            self.routine.take(turn)

    def prompt(self, place: Place, _: Translator) -> str:
        if self.is_short:
            return _("Many cards are out, and the stub may be short. Tap the stub, to count it.")
        return self.routine.prompt(place, _)

    def asks(self, place: Place) -> bool:
        return place.stage == "count"


@dataclass
class StartBetting(Duty):
    seat: int
    step: int | None = None
    is_the_decision = True

    def take(self, turn: Turn) -> None:
        name, seat = turn.move.name, turn.move.about
        if name == "seat" and seat == self.seat:
            turn.right()
        elif name == "seat" and not turn.hand.player(seat).folded_on:
            turn.wrong(seat)
            turn.remark(N_("The betting starts with another seat.") if self.step is None else "")
            turn.advance()
        elif name in BUTTONS:
            if name != "bets-in":
                turn.too_early(explained=False)
            turn.remark(N_("The betting has not begun. Tap the seat that starts it."))

    def prompt(self, place: Place, _: Translator) -> str:
        return _("Tap the seat that starts the betting.")


@dataclass
class AnswerPlayer(Duty):
    step: int
    cue: PlayerAsks
    seat: int

    def take(self, turn: Turn) -> None:
        if turn.move.name == "answer" and 0 <= turn.move.about < len(self.cue.choices):
            turn.answer(self.step, self.cue.choices[turn.move.about])
            turn.advance()
        else:
            turn.too_early()

    def prompt(self, place: Place, _: Translator) -> str:
        return _("Answer seat %(seat)s.", seat=self.seat)

    def drawn(self, frame: Frame, place: Place, _: Translator) -> Frame:
        says = self.cue.says(_)
        table = replace(frame.table, focus=self.seat)
        asking = Frame(_("Seat %(seat)s asks: “%(question)s”", seat=self.seat, question=says), table)
        return asking.with_seat(self.seat, lambda seat: replace(seat, says=says))


@dataclass
class Asked(Duty):
    """A question with its usual prompt and controls: the rake, or one that has no cue of its own."""

    step: int

    def take(self, turn: Turn) -> None:
        if turn.move.name == "answer":
            turn.answer(self.step, turn.timeline.questions[self.step].read(turn.move.entries))
            turn.advance()

    def prompt(self, place: Place, _: Translator) -> str:
        return ""

    def asks(self, place: Place) -> bool:
        return True


class HandOver(Duty):
    step = None

    def take(self, turn: Turn) -> None:
        """Nothing is left to do."""

    def prompt(self, place: Place, _: Translator) -> str:
        return ""
