"""Who starts each later round."""

from collections.abc import Sequence

from ....engine import Hand, opening, unsettled
from ....i18n import N_, Translator
from ...answers.seat import SeatAnswer
from ...cues import StartsBetting
from ...toolkit import Explanation, Group, HandSkill, HandSoFar, Situation, Spotlight, Stage, TargetTime
from ...words.calls import board_call
from ...words.names import sentence, street_name
from ...words.opening import explain_best_board
from .dealing import deal_boards
from .traps import ALL_IN_PASSES, FIRST_TO_ACT_TRAPS, seats_best_first


class FirstToAct(HandSkill[int]):
    id = "first-to-act"
    name = N_("First to act")
    summary = N_("Who starts the later rounds?")
    kind = SeatAnswer()
    target = TargetTime(base=2, per_player=0.75)
    traps = FIRST_TO_ACT_TRAPS
    build = staticmethod(deal_boards)
    group = Group.BETTING
    stage = Stage.BETTING
    by_game = True
    in_sprint = True

    def situations(self, hand: Hand) -> list[Situation]:
        return [Situation(hand)] if hand.round_opening and hand.street > hand.table.game.first_street else []

    def stop_at(self, ahead: Sequence[Hand], so_far: HandSoFar) -> Situation | None:
        return next(iter(self.situations(ahead[0])), None)

    def cue(self, situation: Situation, ahead: Sequence[Hand]) -> StartsBetting:
        return StartsBetting()

    def answer(self, situation: Situation) -> int:
        return opening.best_board(situation.hand).starter or 0

    def unsettled(self, situation: Situation) -> unsettled.Point | None:
        return unsettled.who_starts(situation.hand)

    def prompt(self, situation: Situation, _: Translator) -> str:
        return sentence(_("%(street)s is dealt. Who acts first?", street=street_name(situation.hand.street, _)))

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_best_board(situation.hand, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return board_call(situation.hand, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        if situation.hand.table.game.opens == "low":
            rule = _(
                "In this game the lowest board acts first, ace low. A pair is bad, and a bigger pair worse; "
                "otherwise compare from the top down."
            )
        else:
            rule = _("In this game the highest board acts first: look for pairs, then high cards.")
        ruling = opening.best_board(situation.hand)
        return rule if ruling.starter == ruling.holder else f"{rule} {_(ALL_IN_PASSES)}"

    def what_matters(self, situation: Situation) -> Spotlight:
        ruling = opening.best_board(situation.hand)
        return Spotlight(seats=(*seats_best_first(ruling)[:2], *ruling.tied, self.answer(situation)))
