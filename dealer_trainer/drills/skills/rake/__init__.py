"""What the house takes from a pot, under the schedule shown."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from ....cardroom.books import book_of
from ....cardroom.rake import Steps
from ....cardroom.room import Room
from ....engine import Hand, showdown
from ....formats.room_files import schedule_data
from ....formats.text import Raw
from ....i18n import N_, Translator
from ...answers.amount import CENT, AmountAnswer
from ...cues import TakesRake
from ...table.view import Spotlight, TableView, pot_view, table_view
from ...toolkit import Explanation, Group, HandSkill, HandSoFar, Situation, Stage, TargetTime
from ...words.chips import schedule_in_words
from ...words.names import money
from ...words.numbers import spoken
from .dealing import deal_raked_pot
from .facts import RakeFacts, called_pot, uncalled_chips
from .traps import RAKE_TRAPS


def _goes_below_a_cent(situation: Situation[RakeFacts]) -> bool:
    schedule = situation.facts.schedule
    return bool(schedule.step % CENT or schedule.cap % CENT)


class Rake(HandSkill[Decimal, RakeFacts]):
    id = "rake"
    name = N_("Rake")
    summary = N_("What does the house take?")
    kind = AmountAnswer(N_("Rake"), _goes_below_a_cent)
    target = TargetTime(base=15)
    facts = RakeFacts
    traps = RAKE_TRAPS
    build = staticmethod(deal_raked_pot)
    group = Group.CHIPS
    stage = Stage.RAKE
    layout = ("has-amounts",)

    def refusal(self, room: Room) -> str | None:
        if room.rules.tournament:
            return N_("A tournament pot is not raked.")
        if not room.rake and not book_of(room.rules).covers_rake:
            return N_("We have no source for a rake under this rulebook. Give your room’s schedule to drill it.")
        return None

    def is_in_mixes(self, room: Room) -> bool:
        return room.rake is not None

    def stop_at(self, ahead: Sequence[Hand], so_far: HandSoFar) -> Situation[RakeFacts] | None:
        hand = ahead[0]
        schedule = so_far.room.rake
        if not schedule or so_far.asked[self.id] or not showdown.finished(hand):
            return None
        if not any(player.put_in for player in hand.players):
            return None
        return None if self.refusal(so_far.room.dealing(hand.table)) else Situation(hand, RakeFacts(schedule=schedule))

    def cue(self, situation: Situation[RakeFacts], ahead: Sequence[Hand]) -> TakesRake:
        return TakesRake()

    def room_shown(self, situation: Situation[RakeFacts], room: Room) -> Room:
        return replace(super().room_shown(situation, room), rake=situation.facts.schedule)

    def fits(self, situation: Situation[RakeFacts]) -> bool:
        return showdown.finished(situation.hand) and not situation.hand.table.rules.tournament

    def answer(self, situation: Situation[RakeFacts]) -> Decimal:
        return situation.facts.schedule.rake(called_pot(situation))

    def exported(self, situation: Situation[RakeFacts]) -> dict[str, Raw]:
        return {"facts": {"schedule": schedule_data(situation.facts.schedule)}}

    def view(self, situation: Situation[RakeFacts], _: Translator) -> TableView:
        hand = situation.in_front if uncalled_chips(situation) else situation.hand
        rule = _(
            "Rake: %(schedule)s Only called chips count.",
            schedule=schedule_in_words(situation.facts.schedule, _, hand.table.stakes.currency),
        )
        view = table_view(hand, _, notes=[rule])
        # The rake is asked of the whole, since no source says which pot gives it.
        middle = sum(player.put_in - player.bet for player in hand.players)
        return replace(view, pots=(pot_view(_("In all") if view.pots[1:] else view.pots[0].name, hand, middle, _),))

    def prompt(self, situation: Situation[RakeFacts], _: Translator) -> str:
        return _("The betting is over. How much is the rake?")

    def explain(self, situation: Situation[RakeFacts], _: Translator) -> Explanation:
        schedule, pot, uncalled = situation.facts.schedule, called_pot(situation), uncalled_chips(situation)
        worth = partial(money, currency=situation.hand.table.stakes.currency, _=_)
        figures = {"pot": worth(pot), "rake": worth(schedule.rake(pot)), "uncalled": worth(uncalled)}
        with_bets = N_("The called bets bring the pot to %(pot)s; leave out the uncalled %(uncalled)s.")
        size = with_bets if uncalled else N_("The pot is %(pot)s.")
        if isinstance(schedule, Steps):
            reached = [size for size in schedule.at if size <= pot]
            figures["sizes"] = _.all_of(map(worth, reached or schedule.at[:1]))
            why = (
                N_("It has reached %(sizes)s, so the rake is %(rake)s.")
                if reached
                else N_("It has not reached %(sizes)s, so there is no rake.")
            )
        else:
            share = schedule.share(pot)
            figures |= {"percent": _.short_number(schedule.percent), "share": worth(share)}
            if share > schedule.cap:
                why = N_("%(percent)s%% of that is %(share)s, but the rake stops at %(rake)s.")
            elif share > schedule.rake(pot):
                why = N_("%(percent)s%% of that is %(share)s, rounded down to %(rake)s.")
            else:
                why = N_("%(percent)s%% of that is %(rake)s.")
        cited = _("The room’s schedule. Leaving out uncalled chips is common practice; your room may differ")
        return Explanation(f"{_(size, **figures)} {_(why, **figures)}", cited)

    def call(self, situation: Situation[RakeFacts], _: Translator) -> str:
        rake = self.answer(situation)
        return _("Rake is %(amount)s.", amount=spoken(rake, _)) if rake else _("No rake this hand.")

    def rule(self, situation: Situation[RakeFacts], _: Translator) -> str:
        return _("Add the called bets to the pot, then go by the schedule, and stop at its maximum.")

    def what_matters(self, situation: Situation[RakeFacts]) -> Spotlight:
        return Spotlight(cards=())
