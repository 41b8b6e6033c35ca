"""How the last card is dealt."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement
from random import Random
from typing import NamedTuple

from ...cardroom.room import Room
from ...engine import unsettled
from ...engine.hand import Hand, River
from ...engine.last_card import BURNS, count_down, last_card
from ...engine.table import MOST_PLAYERS
from ...i18n import N_, Translator
from ..answers.choice import Choice
from ..dealing.script import Script
from ..facts import Facts
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight, TableView, table_view
from ..words.calls import LAST_CARD_CALLS
from ..words.explanation import Explanation
from ..words.last_card import SHORT_DECK_RULES, explain_last_card
from ..words.names import player_count

RIVERS: tuple[River, ...] = ("normal", "reshuffle", "common")
FEWEST_PLAYERS = 7


class Count(NamedTuple):
    """All that the last card depends on, so that a deal can be chosen before it is played."""

    short_deck: str
    players: int
    # The street on which each of the others folded, which is also the number of cards they took.
    folds: tuple[int, ...]
    counted_for_you: bool

    def river(self, miscount: int = 0) -> River:
        """How the last card is dealt if the stub is thought `miscount` larger. A counted stub cannot be miscounted."""
        dealt = 6 * self.players + sum(self.folds) - (0 if self.counted_for_you else miscount)
        return count_down(self.short_deck, self.players, dealt).river

    @property
    def stub(self) -> int:
        return count_down(self.short_deck, self.players, 6 * self.players + sum(self.folds)).stub


def _only_when_eight(count: Count) -> River:
    return "normal" if count.river() == "common" and count.players < MOST_PLAYERS else count.river()


def _always_when_eight(count: Count) -> River:
    return "common" if count.players + len(count.folds) == MOST_PLAYERS else count.river()


def _no_spare_cards(count: Count) -> River:
    if count.short_deck == "no-burns":
        return count.river()
    return "normal" if count.stub >= count.players else "reshuffle" if count.stub + BURNS >= count.players else "common"


_HABITS: dict[str, Callable[[Count], River]] = {
    "always-when-eight": _always_when_eight,
    "only-when-eight": _only_when_eight,
    "folded-cards-forgotten": lambda count: count.river(sum(count.folds)),
    "folded-counted-as-six": lambda count: count.river(sum(count.folds) - 6 * len(count.folds)),
    "burns-forgotten": lambda count: count.river(0 if count.short_deck == "no-burns" else BURNS),
    "two-spare-cards": _no_spare_cards,
}
_BASIC = "always-when-eight"


def _trap(trap_id: str, name: str, remedy: str) -> Trap:
    def answer(situation: Situation) -> River:
        hand = situation.hand
        folds = tuple(player.folded_on for player in hand.players if player.folded_on)
        return _HABITS[trap_id](
            Count(hand.table.rules.short_deck, len(hand.still_in), folds, situation.facts.stub is not None)
        )

    return Trap(trap_id, name, remedy, answer, basic=trap_id == _BASIC)


@cache
def _counts(short_deck: str, size: int | None, counted: bool, trap_id: str | None, river: River) -> list[Count]:
    """Every way for a full table to reach the river with this answer and this trap, or with none."""
    found = []
    for dealt_in in [size] if size else range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        for folded in range(dealt_in - 2):
            for folds in combinations_with_replacement(range(3, 7), folded):
                count = Count(short_deck, dealt_in - folded, folds, counted)
                if count.river() != river or unsettled.one_spare_card(short_deck, count.players, count.stub):
                    continue
                traps = {name for name, habit in _HABITS.items() if habit(count) != river}
                if trap_id in traps if trap_id else traps <= {_BASIC}:
                    found.append(count)
    return found


class SharedRiver(BaseSkill[River]):
    id = "shared-river"
    name = N_("Shared river")
    summary = N_("Is there a last card for everyone?")
    by_book = True
    rule_is_whole = True
    kind = Choice[River]({"normal": N_("Normal deal"), "reshuffle": N_("Reshuffle"), "common": N_("Common card")})
    target = TargetTime(base=8, per_player=1)
    traps = (
        _trap(
            "always-when-eight",
            N_("Common card just because eight were dealt in"),
            N_("Eight dealt in decides nothing: count the stub against the players left."),
        ),
        _trap(
            "only-when-eight",
            N_("Short stub missed with under eight players"),
            N_("Late folds drain the deck too: fewer than eight players can run it short."),
        ),
        _trap(
            "folded-cards-forgotten",
            N_("Folded players’ cards forgotten"),
            N_("Folded cards are never dealt again, so take them off too."),
        ),
        _trap(
            "folded-counted-as-six",
            N_("Six cards counted for a player who folded early"),
            N_("A player who folded on third street took three cards; on fourth, four; and so on."),
        ),
        _trap(
            "burns-forgotten",
            N_("Burns forgotten"),
            N_("Three cards have been burned by sixth street, and are not in the stub."),
        ),
        _trap(
            "two-spare-cards",
            N_("The two spare cards forgotten"),
            N_("A normal deal takes two cards more than there are players: the burn and the bottom card."),
        ),
    )

    def refusal(self, room: Room) -> str | None:
        if room.game.last_street < 7:
            return N_("Five-card stud never runs short of cards, so it has no shared river.")
        if not room.seats(FEWEST_PLAYERS):
            return N_("The deck cannot run short with fewer than seven players dealt in.")
        return None

    def outcomes(self, room: Room, level: int, trap: Trap | None) -> tuple[River, ...]:
        plan = Plan(room, level, trap)
        return tuple(river for river in RIVERS if _possible_counts(replace(plan, outcome=river)))

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        counts = _possible_counts(plan)
        # Close calls teach most, and players leave early more often than late.
        weights = [0.85 ** sum(count.folds) / (1 + abs(count.stub - count.players)) for count in counts]
        count = rng.choices(counts, weights)[0]
        script = Script(replace(plan.room, players=count.players + len(count.folds)), rng)
        for seat, street in zip(script.cast(MOST_PLAYERS), count.folds, strict=False):
            script.fold_on(seat, street)
        hand = script.play(lambda hand: hand.river)
        yield Situation(hand, Facts(stub=last_card(hand).stub if count.counted_for_you else None))

    def situations(self, hand: Hand) -> list[Situation]:
        if not hand.river or hand.common or any(len(player.cards) > 6 for player in hand.players):
            return []
        return [Situation(hand), Situation(hand, Facts(stub=last_card(hand).stub))]

    def answer(self, situation: Situation) -> River:
        return last_card(situation.hand).river

    def unsettled(self, situation: Situation) -> unsettled.Point | None:
        return unsettled.river(situation.hand)

    def view(self, situation: Situation, _: Translator) -> TableView:
        return table_view(situation.hand, _, stub=situation.facts.stub)

    def prompt(self, situation: Situation, _: Translator) -> str:
        if situation.facts.stub is not None:
            players = player_count(len(situation.hand.still_in), _)
            return _.ngettext(
                "The stub has %(num)s card for %(players)s. How do you deal the last card?",
                "The stub has %(num)s cards for %(players)s. How do you deal the last card?",
                situation.facts.stub,
                players=players,
            )
        return _("Sixth-street betting is over. How do you deal the last card?")

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_last_card(situation.hand, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return _(LAST_CARD_CALLS[self.answer(situation)])

    def rule(self, situation: Situation, _: Translator) -> str:
        rule = _(SHORT_DECK_RULES[situation.hand.table.rules.short_deck])
        if situation.facts.stub is None:
            return _("The stub is 52, less every card dealt or burned.") + " " + rule
        return rule

    def what_matters(self, situation: Situation) -> Spotlight:
        return Spotlight(cards=(), stub=last_card(situation.hand).stub)


def _possible_counts(plan: Plan) -> list[Count]:
    room = plan.room
    return _counts(room.rules.short_deck, room.players, plan.level == 1, plan.trap_id, plan.outcome)
