"""Cutting the main pot and the side pots, from the bets in front at the end of a round."""

from collections.abc import Sequence
from dataclasses import replace

from ....cardroom.room import Room
from ....engine import Hand
from ....engine.pots import Pot, pots
from ....i18n import N_, Translator
from ...cues import CutsBets
from ...in_front import pots_in_the_middle
from ...table.view import Spotlight, TableView, pot_view, table_view, with_total
from ...toolkit import Cue, Example, Explanation, Group, HandSkill, HandSoFar, Situation, Stage, TargetTime
from ...words.calls import side_pot_call, uncalled_call
from .answer import Cut, PotCut, as_cut, chips_returned
from .dealing import deal_all_ins
from .facts import CutFacts, bets_to_cut, has_bet_to_tap, has_side_pot
from .traps import SIDE_POTS_TRAPS
from .words import explain_cut, explain_pots


class SidePots(HandSkill[Cut, CutFacts]):
    id = "side-pots"
    name = N_("Side pots")
    summary = N_("What goes in each pot after an all-in?")
    kind = PotCut()
    target = TargetTime(base=10, per_pot=15)
    facts = CutFacts
    traps = SIDE_POTS_TRAPS
    build = staticmethod(deal_all_ins)
    situations = staticmethod(bets_to_cut)
    group = Group.CHIPS
    stage = Stage.CHIPS
    layout = ("has-pots", "shows-bets")

    def refusal(self, room: Room) -> str | None:
        return None if room.seats(3) else N_("A side pot needs at least three players.")

    def stop_at(self, ahead: Sequence[Hand], so_far: HandSoFar) -> Situation[CutFacts] | None:
        """At every round that ends with a bet to tap."""
        situation = Situation(ahead[0], CutFacts(in_front=True))
        return situation if has_bet_to_tap(situation) else None

    def cue(self, situation: Situation[CutFacts], ahead: Sequence[Hand]) -> Cue:
        if not situation.facts.in_front or not has_bet_to_tap(situation):
            return Cue()
        *closed, last = pots_in_the_middle(situation.in_front)
        bets = sum(player.bet for player in situation.in_front.players)
        return CutsBets(Cut((*closed, Pot(last.amount + bets, last.eligible)), None))

    def fits(self, situation: Situation[CutFacts]) -> bool:
        if situation.facts.in_front:
            return bool(bets_to_cut(situation.hand)) or has_bet_to_tap(situation)
        return has_side_pot(situation.hand) and not situation.facts.counted

    def answer(self, situation: Situation[CutFacts]) -> Cut:
        return as_cut(situation, pots(situation.hand))

    def view(self, situation: Situation[CutFacts], _: Translator) -> TableView:
        if situation.facts.in_front:
            return table_view(situation.in_front, _).with_seats(lambda seat: replace(seat, move=""))
        hand, total = situation.hand, sum(situation.put_in.values())
        view = table_view(hand, _).with_seats(
            lambda one: with_total(one, hand, situation.put_in[one.seat], situation.is_all_in(one.seat), _)
        )
        return replace(view, pots=(pot_view(_("In all"), hand, total, _),), shows_folds=True)

    def prompt(self, situation: Situation[CutFacts], _: Translator) -> str:
        if situation.facts.in_front:
            return _("The round is over. Cut the bets into pots.")
        return _("Build the pots from what each seat has put in, antes included.")

    def explain(self, situation: Situation[CutFacts], _: Translator) -> Explanation:
        uncalled = chips_returned(situation)
        if situation.facts.in_front:
            return explain_cut(situation.in_front, uncalled, _)
        return explain_pots(situation.hand, uncalled, _)

    def call(self, situation: Situation[CutFacts], _: Translator) -> str:
        back = chips_returned(situation)
        if back and situation.facts.in_front and not bets_to_cut(situation.hand):
            return uncalled_call(situation.hand, back.seat, back.amount, _)
        return side_pot_call(situation.in_front, _)

    def rule(self, situation: Situation[CutFacts], _: Translator) -> str:
        if situation.facts.in_front:
            return _(
                "Take up to the smallest all-in from every bet, folded or not, and add it to the pot in the middle."
            )
        return _("The main pot takes up to the smallest all-in from every seat, folded or not.")

    def what_matters(self, situation: Situation[CutFacts]) -> Spotlight:
        return Spotlight(cards=())

    def example(self, situation: Situation[CutFacts], _: Translator) -> Example:
        pots = self.explain(situation, _).workings
        return Example(sums=tuple((pot.heading.partition(" · ")[0], pot.lines[0]) for pot in pots))
