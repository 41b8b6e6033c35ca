"""How the last card is dealt."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType

from ....cardroom.room import Room
from ....engine import Hand, River, unsettled
from ....engine.last_card import last_card
from ....i18n import N_, Translator
from ...answers.choice import FixedChoices
from ...cues import CountsStub
from ...table.view import Spotlight, TableView, table_view
from ...toolkit import (
    COMMON_CARD,
    Example,
    Explanation,
    Group,
    HandSkill,
    HandSoFar,
    Plan,
    Situation,
    Stage,
    TargetTime,
    Trap,
)
from ...words.calls import LAST_CARD_CALLS
from ...words.last_card import SHORT_DECK_RULES, explain_last_card
from ...words.names import player_count
from .counts import FEWEST_TO_RUN_SHORT, StubFacts
from .dealing import deal_to_last_card, possible_counts
from .traps import SHARED_RIVER_TRAPS

RIVERS: tuple[River, ...] = ("normal", "reshuffle", "common")
# With fewer cards than this to spare, no dealer can tell by eye that there are enough.
THIN_STUB = 6


class SharedRiver(HandSkill[River, StubFacts]):
    id = "shared-river"
    name = N_("Shared river")
    summary = N_("Is there a last card for everyone?")
    turns_on = "short_deck"
    rule_is_whole = True
    kind = FixedChoices[River]({"normal": N_("Normal deal"), "reshuffle": N_("Reshuffle"), "common": N_("Common card")})
    target = TargetTime(base=8, per_player=1)
    facts = StubFacts
    traps = SHARED_RIVER_TRAPS
    build = staticmethod(deal_to_last_card)
    group = Group.TABLE
    stage = Stage.CARDS
    layout = ("has-few-choices",)
    involves = COMMON_CARD
    in_sprint = True
    spots = MappingProxyType({"counted": lambda situation: situation.facts.stub is not None})

    def refusal(self, room: Room) -> str | None:
        if room.game.last_street < 7:
            return N_("Five-card stud never runs short of cards, so it has no shared river.")
        if not room.seats(FEWEST_TO_RUN_SHORT):
            return N_("The deck cannot run short with fewer than seven players dealt in.")
        return None

    def outcomes(self, room: Room, level: int, trap: Trap | None) -> tuple[River, ...]:
        plan = Plan(room, level, trap)
        return tuple(river for river in RIVERS if possible_counts(replace(plan, outcome=river)))

    def situations(self, hand: Hand) -> list[Situation[StubFacts]]:
        if not hand.river or hand.common or any(len(player.cards) > 6 for player in hand.players):
            return []
        return [Situation(hand, StubFacts()), Situation(hand, StubFacts(stub=last_card(hand).stub))]

    def stop_at(self, ahead: Sequence[Hand], so_far: HandSoFar) -> Situation[StubFacts] | None:
        """Where the stub is thin enough to need a count."""
        found = [] if so_far.asked[self.id] else self.situations(ahead[0])
        count = last_card(ahead[0])
        return found[-1] if found and count.stub < count.players + THIN_STUB else None

    def cue(self, situation: Situation[StubFacts], ahead: Sequence[Hand]) -> CountsStub:
        return CountsStub("normal")

    def answer(self, situation: Situation[StubFacts]) -> River:
        return last_card(situation.hand).river

    def unsettled(self, situation: Situation[StubFacts]) -> unsettled.Point | None:
        return unsettled.river(situation.hand)

    def view(self, situation: Situation[StubFacts], _: Translator) -> TableView:
        return replace(table_view(situation.hand, _, stub=situation.facts.stub), shows_folds=True)

    def prompt(self, situation: Situation[StubFacts], _: Translator) -> str:
        if situation.facts.stub is not None:
            players = player_count(len(situation.hand.still_in), _)
            return _.ngettext(
                "The stub has %(num)s card for %(players)s. How do you deal the last card?",
                "The stub has %(num)s cards for %(players)s. How do you deal the last card?",
                situation.facts.stub,
                players=players,
            )
        return _("Sixth-street betting is over. How do you deal the last card?")

    def explain(self, situation: Situation[StubFacts], _: Translator) -> Explanation:
        return explain_last_card(situation.hand, _)

    def call(self, situation: Situation[StubFacts], _: Translator) -> str:
        return _(LAST_CARD_CALLS[self.answer(situation)])

    def rule(self, situation: Situation[StubFacts], _: Translator) -> str:
        rule = _(SHORT_DECK_RULES[situation.hand.table.rules.short_deck])
        if situation.facts.stub is None:
            return _("The stub is 52, less every card dealt or burned.") + " " + rule
        return rule

    def what_matters(self, situation: Situation[StubFacts]) -> Spotlight:
        return Spotlight(cards=(), stub=last_card(situation.hand).stub)

    def example(self, situation: Situation[StubFacts], _: Translator) -> Example:
        """The count that the ruling starts from, unless that is given."""
        if situation.facts.stub is not None:
            return Example()
        return Example(lead=self.explain(situation, _).workings[0].lines[-1])
