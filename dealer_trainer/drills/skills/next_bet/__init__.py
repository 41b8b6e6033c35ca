"""What the seat to act must call, and may raise to."""

from collections.abc import Sequence
from typing import cast

from ....cardroom.room import USUAL_ROOM
from ....engine import Hand, SpreadLimit, Stakes, unsettled
from ....engine.double_bet import double_bet
from ....i18n import N_, Translator
from ...answers.wager import CallAndRaise, Wager
from ...cues import PlayerAsks
from ...table.view import Spotlight, TableView, table_view
from ...toolkit import DOUBLE_BET, SPREAD, Cue, Explanation, Group, HandSkill, HandSoFar, Situation, Stage, TargetTime
from ...words.calls import next_bet_call
from ...words.names import sentence, street_name
from ...words.narration import round_so_far
from ...words.spread import ON_THE_END, SPREAD_BETS, SPREAD_RAISES
from ...words.wagers import explain_wagers, wager_name
from .asking import answers_to_offer, is_worth_asking
from .dealing import Steering, has_next_bet
from .spread import last_street_note
from .totals import legal_totals, player_to_act, raising_to
from .traps import BIG_STAYS, LIMITS, NEXT_BET_TRAPS, OWN_BET, TWO_SIZES

# How likely a player in a whole hand is to ask how much.
ASKS = 0.25

_PROMPTS = {
    "bet": N_("%(street)s. How much may seat %(seat)s bet?"),
    "complete": N_("%(street)s. How much is it for seat %(seat)s to call, or to complete?"),
    "raise": N_("%(street)s. How much is it for seat %(seat)s to call, and what would a raise make it?"),
}
_SPREAD_PROMPTS = {
    "bet": N_("%(street)s. What are the least and the most that seat %(seat)s may bet?"),
    "raise": N_("%(street)s. How much is it for seat %(seat)s to call, and to raise: the least total and the most?"),
}


class NextBet(HandSkill[CallAndRaise]):
    id = "next-bet"
    name = N_("Next bet")
    summary = N_("How much to call, or to raise?")
    kind = Wager()
    target = TargetTime(base=8)
    traps = NEXT_BET_TRAPS
    build = staticmethod(Steering())
    group = Group.BETTING
    structures = (Stakes, SpreadLimit)
    stage = Stage.BETTING
    layout = ("has-amounts", "has-notes")
    is_fallback = True

    def situations(self, hand: Hand) -> list[Situation]:
        return [Situation(hand)] if has_next_bet(hand) else []

    def stop_at(self, ahead: Sequence[Hand], so_far: HandSoFar) -> Situation | None:
        """Now and then a player who is about to put chips in asks first."""
        hand = ahead[0]
        if so_far.asked[self.id] or not (ahead[1:] and is_worth_asking(hand)) or ahead[1].actions[-1].verb == "fold":
            return None
        return Situation(hand) if so_far.rng.random() < ASKS else None

    def cue(self, situation: Situation, ahead: Sequence[Hand]) -> Cue:
        if not is_worth_asking(situation.hand):
            return Cue()
        mistakes = cast(dict[str, CallAndRaise], self.wrong_answers(situation, USUAL_ROOM))
        return PlayerAsks(
            lambda _: _("How much?"), answers_to_offer(situation.hand, self.answer(situation), mistakes.values())
        )

    def needs(self, situation: Situation) -> set[str]:
        shown = {DOUBLE_BET: situation.hand.round.open_pairs, SPREAD: situation.hand.table.is_spread}
        return super().needs(situation) | {matter for matter, is_shown in shown.items() if is_shown}

    def answer(self, situation: Situation) -> CallAndRaise:
        return raising_to(situation.hand, *legal_totals(situation.hand))

    def unsettled(self, situation: Situation) -> unsettled.Point | None:
        return unsettled.wagering(situation.hand)

    def view(self, situation: Situation, _: Translator) -> TableView:
        notes = [*last_street_note(situation, _), *round_so_far(situation.this_round, _)]
        return table_view(situation.hand, _, focus=situation.hand.to_act, notes=notes)

    def prompt(self, situation: Situation, _: Translator) -> str:
        hand = situation.hand
        prompts = _SPREAD_PROMPTS if hand.table.is_spread else _PROMPTS
        return sentence(_(prompts[wager_name(hand)], street=street_name(hand.street, _), seat=hand.to_act))

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_wagers(situation, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return next_bet_call(situation.hand, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        hand = situation.hand
        stakes = hand.table.stakes
        if isinstance(stakes, SpreadLimit):
            said = [SPREAD_RAISES if hand.round.base else SPREAD_BETS, *([ON_THE_END] if stakes.max_on_the_end else [])]
        else:
            double = double_bet(hand, player_to_act(hand).seat)
            said = [BIG_STAYS if double.reason == "already-big" else TWO_SIZES if double.allowed else LIMITS]
        return " ".join(map(_, [OWN_BET, *said] if player_to_act(hand).bet else said))

    def what_matters(self, situation: Situation) -> Spotlight:
        hand = situation.hand
        seats = (player_to_act(hand).seat, *situation.bettors, *hand.round.open_pairs)
        if hand.round.full_wagers >= hand.table.rules.raises:
            # The cap also turns on how many are in, and on when the others left.
            seats += tuple(player.seat for player in situation.this_round[0].still_in)
        short = tuple(player.seat for player in hand.players if player.all_in and player.bet)
        return Spotlight(seats + short, hand.upcards_of(hand.round.open_pairs))
