"""Whether the seat to act may wager the big bet on fourth street."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from ....cardroom.room import Room
from ....engine import Hand, Stakes, unsettled
from ....engine.double_bet import DoubleBetRuling, double_bet
from ....i18n import N_, Translator
from ...answers.choice import FixedChoices
from ...cues import GoesWrong, LooksOdd, PlayerAsks
from ...table.frames import wrong_move
from ...table.view import Spotlight, TableView, table_view
from ...toolkit import (
    DOUBLE_BET,
    Cue,
    Example,
    Explanation,
    Group,
    HandSkill,
    HandSoFar,
    Situation,
    Stage,
    TargetTime,
    Trap,
)
from ...words.books import setting_rule
from ...words.calls import sizes_call
from ...words.names import amount
from ...words.wagers import explain_double_bet, wager_name
from .dealing import could_double, deal_fourth_street
from .traps import CHOICE_LASTS, DOUBLE_BET_TRAPS, allows_double_bet

# How likely each player at an open pair is to ask, in a whole hand.
ASKS = 0.4


def _big_total(hand: Hand) -> int:
    return hand.round.base + hand.table.stakes.big_bet


def _next_wager(ahead: Sequence[Hand]) -> int:
    """The total of the next action, or 0 if that is no wager."""
    return ahead[1].actions[-1].amount if ahead[1:] else 0


def _may_i(hand: Hand, _: Translator) -> str:
    message = N_("Can I make it %(amount)s?") if hand.round.base else N_("Can I bet %(amount)s?")
    return _(message, amount=amount(hand, _big_total(hand), _))


def _ruling(situation: Situation) -> DoubleBetRuling:
    return double_bet(situation.hand, situation.hand.to_act or 0)


class DoubleBet(HandSkill[bool]):
    id = "double-bet"
    name = N_("Double bet")
    summary = N_("May they bet big on fourth street?")
    turns_on = "open_pair"
    rule_is_whole = True
    kind = FixedChoices({True: N_("Yes"), False: N_("No")})
    target = TargetTime(base=5)
    traps = DOUBLE_BET_TRAPS
    build = staticmethod(deal_fourth_street)
    group = Group.BETTING
    structures = (Stakes,)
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

    def is_in_mixes(self, room: Room) -> bool:
        return room.has_fixed_limit_stud()

    def can_teach(self, room: Room, topic: str, spots: Sequence[str]) -> bool:
        return self.is_in_mixes(room) and not self.refusal(room)

    def outcomes(self, room: Room, level: int, trap: Trap | None) -> tuple[bool, ...]:
        if trap:
            return (bool(trap.key),)
        return (True, False) if allows_double_bet(room) else (False,)

    def situations(self, hand: Hand) -> list[Situation]:
        return [Situation(hand)] if hand.street == 4 and hand.table.game.last_street == 7 and could_double(hand) else []

    def stop_at(self, ahead: Sequence[Hand], so_far: HandSoFar) -> Situation | None:
        """Now and then, at an open pair, a player asks."""
        hand = ahead[0]
        if not (hand.round.open_pairs and self.is_in_mixes(so_far.room)):
            return None
        if _next_wager(ahead) or so_far.rng.random() >= ASKS:
            return None
        return super().stop_at(ahead, so_far)

    def errors_at(self, ahead: Sequence[Hand], room: Room, rng: Random) -> Iterator[tuple[str, Situation]]:
        if ahead[0].round.open_pairs and _next_wager(ahead) and self.is_in_mixes(room):
            yield from ((self.id, one) for one in self.situations(ahead[0]) if not self.answer(one))

    def oddities_at(self, ahead: Sequence[Hand], room: Room, rng: Random) -> Iterator[tuple[str, Situation]]:
        if _next_wager(ahead) == _big_total(ahead[0]):
            yield from ((self.id, one) for one in self.situations(ahead[0]))

    def cue(self, situation: Situation, ahead: Sequence[Hand]) -> Cue:
        hand = situation.hand
        seat, total = hand.to_act or 0, _big_total(hand)
        if _next_wager(ahead) == total:
            return LooksOdd(False)
        if _next_wager(ahead) and not self.answer(situation):
            return GoesWrong((seat,), (wrong_move(hand, seat, wager_name(hand), total),), True, needs_ruling=False)
        return PlayerAsks(partial(_may_i, hand), (True, False))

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
        total = amount(hand, _big_total(hand), _)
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
        seats = hand.round.open_pairs or situation.seats_in
        return Spotlight(cards=hand.upcards_of(seats))
