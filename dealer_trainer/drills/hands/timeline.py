"""A whole hand as the box plays it: stretches that run by themselves, each ending in a duty of the dealer's.

It follows from the hand and its questions alone. A duty that has no question is done all the same, unmarked.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from ...engine import Award, Hand, Seats, history, showdown, unsettled
from ...engine.opening import door_cards
from ...i18n import Translator
from .. import cues
from ..hand_skill import HandSkill
from ..in_front import before_bets_come_in, bets_to_tap
from ..question import Question
from ..table.frames import Moment, antes_out, betting_action, standing_still
from ..table.view import TableView
from ..words import calls
from ..words.names import sentence
from ..words.narration import unsettled_note
from . import duties, scenes
from .awarding import CutShares, TurnLosersDown
from .turn import Duty, Stretch, Timeline, Watch

CueT = TypeVar("CueT", bound=cues.Cue)
Call = Callable[[Translator], str]


def timeline(hand: Hand, questions: Sequence[Question]) -> Timeline:
    stretches = _Director(history(hand), questions).stretches()
    last_stretch_of = {step: place for place, stretch in enumerate(stretches) for step in stretch.steps}
    return Timeline(questions, stretches, last_stretch_of)


class _Director:
    """Walks through a hand once, showing each moment and ending a stretch at each duty."""

    def __init__(self, moments: Sequence[Hand], questions: Sequence[Question]) -> None:
        self.moments = moments
        self.questions = questions
        self.waiting = {step: self._cue(question) for step, question in enumerate(questions)}
        self.done: list[Stretch] = []
        self.now = 0
        # The stretch being made.
        self.shown: list[Moment] = []
        self.call: Call | None = None
        self.watch: Watch | None = None
        self.last = standing_still(moments[0])
        # What an error has left on the table.
        self.traces: list[Callable[[TableView], TableView]] = []
        self.dead: Seats = ()
        # How the next action is made, where that is odd.
        self.odd_action: Moment | None = None
        # The table before Bets in, until the next moment has shown them coming in.
        self.bets_were_out: Moment | None = None

    @property
    def hand(self) -> Hand:
        return self.moments[self.now]

    def stretches(self) -> list[Stretch]:
        self._antes()
        for before in self.moments[:-1]:
            self.now += 1
            if self.hand.street != before.street:
                self._new_street(before)
            elif self.hand.actions[-1].verb not in ("deal", "show", "muck"):
                self._action(before)
        self._finish()
        return self.done

    def _antes(self) -> None:
        self._error(on_the_deal=True)
        if any(player.put_in for player in self.hand.players):
            self._show(antes_out(self.hand))
            self._bring_in(duties.BringBetsIn(antes=True))
        self._ask_the_rest()
        if self.moments[-1].street:
            self._wait(duties.Deal(is_first=True))

    def _new_street(self, before: Hand) -> None:
        hand = self.hand
        if hand.street == 7 and hand.river and not self.call:
            self.call = partial(_said, calls.LAST_CARD_CALLS[hand.river])
        if hand.to_act:
            self._error(on_the_deal=True)
        self._show(scenes.street_dealt(hand))
        if not hand.to_act:
            self._next_street()
            return
        step, _cue = self._take(cues.StartsBetting)
        if step is not None or _starter_is_certain(hand):
            self._wait(duties.StartBetting(hand.to_act, step))
            self.call = partial(calls.board_call if before.street else calls.bring_in_call, hand)
        else:
            self.call = lambda _: " ".join(unsettled_note(before, hand, _))
        self._players_turn()

    def _action(self, before: Hand) -> None:
        hand = self.hand
        self._show(Moment(hand, (self.odd_action or betting_action(before, hand)).draw))
        self.odd_action = None
        if hand.to_act:
            self._players_turn()
        else:
            self._bets_in(before_bets_come_in(before, hand.actions[-1]))
            self._next_street()

    def _players_turn(self) -> None:
        # An oddity is followed by the same pause as an error, at once or after one more action.
        if self.watch and len(self.shown) > self.watch.moment + self.watch.step % 2:
            self._wait(duties.Pause())
        step, thinks = self._take(cues.PlayerThinks)
        if thinks:
            self._wait(duties.Pause(step, thinks))
        while True:
            step, asks = self._take(cues.PlayerAsks)
            if step is None or not asks:
                break
            self._show(self.last.at_rest())
            self._wait(duties.AnswerPlayer(step, asks, self.hand.to_act or 0))
            self.call = self.questions[step].call
        self._error(on_the_deal=False)
        if self.watch and any(isinstance(cue, cues.LooksOdd) for cue in self._due().values()):
            self._wait(duties.Pause())
        step, odd = self._take(cues.LooksOdd)
        self._ask_the_rest()
        if step is not None and odd:
            self.watch = Watch(step, odd, len(self.shown))
            self.odd_action = odd.moment

    def _error(self, on_the_deal: bool) -> None:
        step, error = self._take(cues.GoesWrong, lambda cue: cue.on_the_deal == on_the_deal)
        if step is None or not error:
            return
        if self.watch:
            self._wait(duties.Pause())
        self.watch = Watch(step, error, len(self.shown))
        for moment in error.moments:
            self._show(moment)
        self._wait(duties.Pause())
        self.call = self.questions[step].call
        self.traces += filter(None, [error.leaves])
        self.dead += error.seats[:1] if error.kills_hand else ()
        self.last = standing_still(self.hand)

    def _bets_in(self, in_front: Hand) -> None:
        hand, taps = self.hand, bets_to_tap(in_front)
        step, cut = self._take(cues.CutsBets)
        for place, tap in enumerate(taps):
            later = tuple(seat for other in taps[place + 1 :] for seat in other.seats)
            self._wait(duties.TapBet(tap, later, step, cut))
            self._show(scenes.bet_tapped(hand, in_front, tap))
            if tap.returned:
                self.call = partial(calls.uncalled_call, hand, tap.seats[0], tap.returned)
            else:
                self.call = partial(calls.side_pot_call, in_front)
        if any(taps[-1].bets.values() if taps else (player.bet for player in in_front.players)):
            self._bring_in(duties.BringBetsIn())

    def _bring_in(self, duty: duties.BringBetsIn) -> None:
        self._wait(duty)
        self.bets_were_out = self.last
        # The last bets come in as the showdown opens, so that its first tap need not wait.
        end = self.moments[-1]
        if not (end.street == self.hand.street and showdown.finished(end)):
            self._show(scenes.bets_brought_in(self.hand))
        if scenes.plays_face_up(self.hand):
            self.call = partial(_said, calls.HANDS_UP)

    def _next_street(self) -> None:
        hand = self.hand
        if self.moments[-1].street == hand.street:
            return
        burn_step, burn_cue = self._take(cues.BurnsCard)
        count_step, count = self._take(cues.CountsStub)
        self._ask_the_rest()

        def wait_for(routine: duties.Burn | duties.Deal) -> None:
            if count_step is None or not count:
                self._wait(routine)
            else:
                self._wait(duties.LastCard(routine, count_step, count, hand.river != "normal"))

        if hand.table.rules.burns:
            wait_for(duties.Burn(burn_step, burn_cue))
            self._show(scenes.burning(hand))
        wait_for(duties.Deal())

    def _finish(self) -> None:
        # With no ante, a bring-in that nobody calls leaves no pot.
        if showdown.finished(self.hand) and any(player.put_in for player in self.hand.players):
            self._showdown(showdown.awards(self.hand))
        self._ask_the_rest()
        self._wait(duties.HandOver())

    def _showdown(self, paid: list[Award]) -> None:
        hand, is_read = self.hand, showdown.readable(self.hand)
        self._error(on_the_deal=True)
        step, cue = self._take(cues.AwardsPots)
        rake_step, _rake = self._take(cues.TakesRake)
        self._ask_the_rest()
        beaten = self.dead
        self._show(scenes.pots_settled(hand, paid, len(paid), beaten))
        for index in reversed(range(len(paid))):
            losers = showdown.losers(paid, index) if is_read else ()
            in_it = (
                paid[index].pot.eligible if is_read else [seat for seat, won in enumerate(paid[index].won, 1) if won]
            )
            contenders = tuple(seat for seat in in_it if seat not in beaten)
            self._wait(TurnLosersDown(hand, paid, index, step, cue, losers, contenders))
            beaten += losers
            self.last = scenes.pots_settled(hand, paid, index + 1, beaten)
            if rake_step is not None:
                self._wait(duties.Asked(rake_step))
                rake_step = None
            if cue and showdown.is_divided([paid[index]]):
                self._wait(CutShares(hand, paid, index, step, cue))
            self._show(scenes.pots_settled(hand, paid, index, beaten))
            self.call = partial(_pot_call, hand, paid[index])

    def _ask_the_rest(self) -> None:
        """Ask, in the usual way, whatever is due and has found no place of its own."""
        for step in self._due():
            # Its controls take the table's place, so what was playing must first be seen to its end.
            if self.watch or self.shown[1:]:
                self._wait(duties.Pause())
            del self.waiting[step]
            self._wait(duties.Asked(step))
            self.call = self.questions[step].call

    def _cue(self, question: Question) -> cues.Cue:
        skill = question.skill
        ahead = self.moments[question.actions_played :]
        return skill.cue(question.situation, ahead) if isinstance(skill, HandSkill) else cues.Cue()

    def _due(self) -> dict[int, cues.Cue]:
        return {step: cue for step, cue in self.waiting.items() if self.questions[step].actions_played <= self.now}

    def _take(
        self, kind: type[CueT], fits: Callable[[CueT], bool] = lambda cue: True
    ) -> tuple[int, CueT] | tuple[None, None]:
        """The first step that is due with this kind of cue. It is then no longer waiting."""
        for step, cue in self._due().items():
            if isinstance(cue, kind) and fits(cue):
                del self.waiting[step]
                return step, cue
        return None, None

    def _show(self, moment: Moment) -> None:
        for trace in self.traces:
            moment = scenes.with_trace(moment, trace)
        if self.bets_were_out:
            moment = scenes.with_bets_coming_in(moment, self.bets_were_out)
            self.bets_were_out = None
        self.shown.append(moment)
        self.last = moment

    def _wait(self, duty: Duty) -> None:
        """End the stretch. One in which nothing happens shows the table as it was."""
        self.done.append(Stretch(self.shown or [self.last.at_rest()], duty, self.call, self.watch))
        self.shown = []
        self.call = None
        self.watch = None


def _starter_is_certain(hand: Hand) -> bool:
    if hand.street == hand.table.game.first_street:
        return len(door_cards(hand)) == len(hand.players)
    return not unsettled.who_starts(hand)


def _said(message: str, _: Translator) -> str:
    return _(message)


def _pot_call(hand: Hand, award: Award, _: Translator) -> str:
    return sentence(calls.pot_call(hand, award, _))
