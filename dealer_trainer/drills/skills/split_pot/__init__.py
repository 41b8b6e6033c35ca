"""Who gets how much of each pot."""

from collections.abc import Sequence

from ....engine import Hand, showdown, unsettled
from ....i18n import N_, Translator
from ...answers.payout import Payout, Payouts, payout
from ...cues import AwardsPots
from ...table.view import Spotlight, TableView, showdown_view
from ...toolkit import ChipFacts, Explanation, Group, HandSkill, HandSoFar, Situation, Stage, TargetTime
from ...words.calls import showdown_call
from ...words.names import qualifier_name
from ...words.showdown import explain_awards, odd_chip_cards, playing_cards
from .dealing import deal_showdown
from .traps import SPLIT_POT_TRAPS


class SplitPot(HandSkill[Payouts, ChipFacts]):
    id = "split-pot"
    name = N_("Split pot")
    summary = N_("Who gets how much?")
    kind = Payout()
    target = TargetTime(base=4, per_player=3, per_pot=12)
    facts = ChipFacts
    traps = SPLIT_POT_TRAPS
    build = staticmethod(deal_showdown)
    group = Group.HANDS
    stage = Stage.AWARD
    layout = ("has-pots",)
    by_game = True

    def situations(self, hand: Hand) -> list[Situation[ChipFacts]]:
        return [Situation(hand, ChipFacts())] if showdown.readable(hand) else []

    def stop_at(self, ahead: Sequence[Hand], so_far: HandSoFar) -> Situation[ChipFacts] | None:
        situation = super().stop_at(ahead, so_far)
        return situation if situation and showdown.is_divided(situation.awards) else None

    def cue(self, situation: Situation, ahead: Sequence[Hand]) -> AwardsPots:
        return AwardsPots(payout)

    def fits(self, situation: Situation) -> bool:
        return showdown.readable(situation.hand)

    def answer(self, situation: Situation) -> Payouts:
        return payout(situation.awards)

    def unsettled(self, situation: Situation) -> unsettled.Point | None:
        return unsettled.split(situation.hand, situation.awards)

    def view(self, situation: Situation, _: Translator) -> TableView:
        return showdown_view(situation.hand, _)

    def prompt(self, situation: Situation, _: Translator) -> str:
        return _.ngettext(
            "Showdown. Award the pot.", "Showdown. Award the pots, the last side pot first.", len(situation.awards)
        )

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_awards(situation.hand, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return showdown_call(situation.hand, situation.awards, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        game = situation.hand.table.game
        if game.qualifier:
            rank = qualifier_name(game, _)
            return _(
                "High and low each take half. With no low of %(rank)s or better, the high takes it all.", rank=rank
            )
        if game.is_split:
            return _("High and low each take half, and any hand can win low.")
        if game.is_low_only:
            return _("The lowest hand takes the pot, and equal hands share it.")
        return _("The best hand takes the pot, and equal hands share it.")

    def what_matters(self, situation: Situation) -> Spotlight:
        hand, awards = situation.hand, situation.awards
        return Spotlight(cards=playing_cards(hand, awards[0].pot.eligible) + odd_chip_cards(hand, awards))
