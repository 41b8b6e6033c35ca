"""Who starts the first round."""

from collections.abc import Sequence

from ....engine import Hand, opening
from ....i18n import N_, Translator
from ...answers.seat import SeatAnswer
from ...cues import StartsBetting
from ...toolkit import Explanation, Group, HandSkill, Situation, Spotlight, Stage, TargetTime
from ...words.calls import bring_in_call
from ...words.opening import SUIT_ORDER, explain_bring_in
from .dealing import deal_door_cards
from .traps import BRING_IN_TRAPS, bring_in_order

# By whether the highest card brings in, and whether the ace is low.
_RULES = {
    (False, False): N_("In this game the lowest upcard brings in, and the ace is high."),
    (True, True): N_("In this game the highest upcard brings in, and the ace is low."),
    (False, True): N_("Under this rulebook the lowest upcard brings in, and the ace is low."),
}
_PASSES_LEFT = N_("If the player with that card is all-in, the betting starts on their left.")


class BringIn(HandSkill[int]):
    id = "bring-in"
    name = N_("Bring-in")
    summary = N_("Who starts the first round?")
    rule_is_whole = True
    kind = SeatAnswer()
    target = TargetTime(base=2, per_player=0.25)
    traps = BRING_IN_TRAPS
    build = staticmethod(deal_door_cards)
    group = Group.BETTING
    stage = Stage.BETTING
    by_game = True
    in_sprint = True

    def situations(self, hand: Hand) -> list[Situation]:
        known = hand.round_opening and len(opening.door_cards(hand)) == len(hand.still_in)
        return [Situation(hand)] if known and hand.street == hand.table.game.first_street else []

    def cue(self, situation: Situation, ahead: Sequence[Hand]) -> StartsBetting:
        return StartsBetting()

    def answer(self, situation: Situation) -> int:
        return opening.bring_in(situation.hand).starter or 0

    def prompt(self, situation: Situation, _: Translator) -> str:
        return _("The cards are out. Who starts the betting?")

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_bring_in(situation.hand, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return bring_in_call(situation.hand, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        ruling = opening.bring_in(situation.hand)
        said = [_RULES[ruling.highest, ruling.ace_low]]
        if ruling.same_rank:
            said.append(SUIT_ORDER)
        if any(player.all_in for player in situation.hand.players):
            said.append(_PASSES_LEFT)
        return " ".join(map(_, said))

    def what_matters(self, situation: Situation) -> Spotlight:
        ruling = opening.bring_in(situation.hand)
        in_line = bring_in_order(situation)[: max(2, 1 + len(ruling.same_rank))]
        return Spotlight(seats=(*in_line, self.answer(situation)))
