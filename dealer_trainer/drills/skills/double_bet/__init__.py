"""Whether the seat to act may wager the big bet on fourth street."""

from ....cardroom.room import Room
from ....engine import Hand, unsettled
from ....engine.double_bet import DoubleBetRuling, double_bet
from ....i18n import N_, Translator
from ...answers.choice import FixedChoices
from ...table.view import Spotlight, TableView, table_view
from ...toolkit import DOUBLE_BET, Example, Explanation, Group, HandSkill, HandSoFar, Situation, Stage, TargetTime, Trap
from ...words.books import setting_rule
from ...words.calls import sizes_call
from ...words.names import amount
from ...words.wagers import explain_double_bet
from .dealing import could_double, deal_fourth_street
from .traps import CHOICE_LASTS, DOUBLE_BET_TRAPS, allows_double_bet


def _ruling(situation: Situation) -> DoubleBetRuling:
    return double_bet(situation.hand, situation.hand.to_act or 0)


class DoubleBet(HandSkill[bool]):
    id = "double-bet"
    name = N_("Double bet")
    summary = N_("May they bet big on fourth street?")
    by_book = True
    rule_is_whole = True
    kind = FixedChoices({True: N_("Yes"), False: N_("No")})
    target = TargetTime(base=5)
    traps = DOUBLE_BET_TRAPS
    build = staticmethod(deal_fourth_street)
    group = Group.CORE
    fixed_limit_only = True
    stage = Stage.BETTING
    layout = ("has-few-choices",)
    involves = DOUBLE_BET
    in_sprint = True

    def refusal(self, room: Room) -> str | None:
        if room.game.last_street < 7:
            return N_("Five-card stud has no double bet to rule on: its fourth street is always at the big bet.")
        if all(stakes.small_bet == stakes.big_bet for stakes in room.stakes_dealt):
            return N_("There is no double bet to rule on when the small and big bets are equal.")
        return None

    def outcomes(self, room: Room, level: int, trap: Trap | None) -> tuple[bool, ...]:
        if trap:
            return (bool(trap.key),)
        return (True, False) if allows_double_bet(room) else (False,)

    def situations(self, hand: Hand) -> list[Situation]:
        return [Situation(hand)] if hand.street == 4 and hand.table.game.last_street == 7 and could_double(hand) else []

    def stop_at(self, hand: Hand, so_far: HandSoFar) -> Situation | None:
        """Once: at an open pair, and now and then with none."""
        if so_far.asked[self.id]:
            return None
        worth_asking = hand.round.open_pairs or (hand.round_opening and so_far.rng.random() < 0.2)
        return super().stop_at(hand, so_far) if worth_asking else None

    def example(self, situation: Situation, _: Translator) -> Example:
        return Example(lead=self.prompt(situation, _))

    def answer(self, situation: Situation) -> bool:
        return _ruling(situation).allowed

    def unsettled(self, situation: Situation) -> unsettled.Point | None:
        return unsettled.wagering(situation.hand)

    def view(self, situation: Situation, _: Translator) -> TableView:
        return table_view(situation.hand, _, focus=situation.hand.to_act)

    def prompt(self, situation: Situation, _: Translator) -> str:
        hand = situation.hand
        total = amount(hand, hand.round.base + hand.table.stakes.big_bet, _)
        if hand.round.base:
            return _(
                "Fourth street. May seat %(seat)s raise by the big bet, to %(total)s?", seat=hand.to_act, total=total
            )
        return _("Fourth street. May seat %(seat)s bet %(total)s, the big bet?", seat=hand.to_act, total=total)

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_double_bet(situation.hand, _ruling(situation).seat, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return sizes_call(situation.hand, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        table = situation.hand.table
        if not table.game.double_bet:
            return _("Only seven-card stud has a double bet. Which game is this?")
        rule = setting_rule("open_pair", table.rules.open_pair, _)
        return rule if table.rules.open_pair == "nobody" else f"{rule} {_(CHOICE_LASTS)}"

    def what_matters(self, situation: Situation) -> Spotlight:
        hand = situation.hand
        # With no pair showing, it takes every board to see that.
        seats = hand.round.open_pairs or [player.seat for player in hand.still_in]
        return Spotlight(cards=tuple(card for seat in seats for card in hand.board(seat)))
