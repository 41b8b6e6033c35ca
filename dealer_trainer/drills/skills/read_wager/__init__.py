"""Reading what a player's chips and words come to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from types import MappingProxyType

from ....cardroom.books import book_of
from ....cardroom.chips import STANDARD_CHIPS
from ....cardroom.common_stakes import CASH_STAKES
from ....cardroom.room import Room, RoomTable
from ....engine import Hand, SpreadLimit, Stakes
from ....formats.amounts import plain_number
from ....formats.text import Raw
from ....i18n import N_, Translator
from ...table.view import Spotlight, TableView, table_view
from ...toolkit import SPREAD, Cue, Example, Explanation, Group, HandSkill, Plan, Situation, Stage, TargetTime
from ...words.narration import round_so_far
from . import unannounced
from .answer import WagerRulings, with_choices
from .dealing import deal_chips_and_words, ways_to_do_it
from .facts import WagerFacts, can_be_asked, ruling_on, what_they_did
from .rulings import WagerRuling
from .traps import READ_WAGER_TRAPS
from .words import explain_put_out, put_out_call, what_happened

# The share of a whole hand's raises that may be made with no word.
RAISES_SILENTLY = 0.4


def _is_short_bet(situation: Situation[WagerFacts]) -> bool:
    current = situation.hand.round
    return not current.price and 0 < sum(situation.facts.chips) < current.unit


class ReadWager(HandSkill[WagerRuling, WagerFacts]):
    id = "read-wager"
    name = N_("Chips and words")
    summary = N_("Is that a call or a raise?")
    kind = WagerRulings()
    target = TargetTime(base=10)
    facts = WagerFacts
    traps = READ_WAGER_TRAPS
    build = staticmethod(deal_chips_and_words)
    group = Group.CHIPS
    structures = (Stakes, SpreadLimit)
    stage = Stage.CHIPS
    layout = ("has-long-choices", "shows-bets")
    spots = MappingProxyType({"short-bet": _is_short_bet})

    def refusal(self, room: Room) -> str | None:
        if book_of(room.rules).wagers:
            return None
        return N_("We have no source for how this rulebook reads chips and words.")

    def deal(self, plan: Plan, rng: Random) -> Iterator[Situation[WagerFacts]]:
        return (with_choices(bare, rng) for bare in super().deal(plan, rng))

    def errors_at(self, ahead: Sequence[Hand], room: Room, rng: Random) -> Iterator[tuple[str, Situation[WagerFacts]]]:
        for bare in ways_to_do_it(ahead, room.chips, rng, unannounced.needs_putting_right):
            # A short bet is the same error as any other of the wrong size.
            kind = {"string-raise": "string-raise", "short-bet": "size"}.get(ruling_on(bare)[1], "chips")
            yield kind, with_choices(bare, rng)

    def oddities_at(
        self, ahead: Sequence[Hand], room: Room, rng: Random
    ) -> Iterator[tuple[str, Situation[WagerFacts]]]:
        if rng.random() >= RAISES_SILENTLY:
            return
        for bare in ways_to_do_it(ahead, room.chips, rng, unannounced.is_a_silent_raise):
            yield "silent-raise", with_choices(bare, rng)

    def cue(self, situation: Situation[WagerFacts], ahead: Sequence[Hand]) -> Cue:
        return unannounced.cue(situation)

    def fits(self, situation: Situation[WagerFacts]) -> bool:
        choices = situation.facts.choices
        table = situation.hand.table
        limit = 10 * table.stakes.big_bet * (table.rules.raises + 200)
        known = all(one.to + abs(one.change) < limit for one in choices)
        return can_be_asked(situation) and known and len(choices) < 9 and self.answer(situation) in choices

    def answer(self, situation: Situation[WagerFacts]) -> WagerRuling:
        return ruling_on(situation)[0]

    def exported(self, situation: Situation[WagerFacts]) -> dict[str, Raw]:
        put_out, worth = what_they_did(situation), situation.hand.table.stakes.worth
        facts = {
            "facing": plain_number(worth(put_out.facing)),
            "bet_size": plain_number(worth(put_out.bet_size)),
            "chips": [plain_number(worth(chip)) for chip in put_out.chips],
            "said": put_out.said or None,
        }
        rarer = {
            "added": [plain_number(worth(chip)) for chip in put_out.added],
            "out_of_turn": put_out.out_of_turn,
            "least": plain_number(worth(put_out.least)),
        }
        return {
            "seat": situation.facts.seat,
            "choices": [self.kind.export(choice, situation) for choice in situation.facts.choices],
            "facts": facts | {name: fact for name, fact in rarer.items() if fact},
        }

    def view(self, situation: Situation[WagerFacts], _: Translator) -> TableView:
        hand, facts = situation.hand, situation.facts
        since = round_so_far(situation.this_round[-facts.skipped - 1 :], _) if facts.skipped else ()
        notes = [_("Since then: %(actions)s", actions=actions) for actions in since][:1]
        view = table_view(hand, _, focus=hand.to_act, notes=notes)
        return view.with_seats(lambda seat: unannounced.with_chips_out(seat, situation, _), [facts.seat])

    def prompt(self, situation: Situation[WagerFacts], _: Translator) -> str:
        told = what_happened(situation.hand, what_they_did(situation), situation.facts.counted, _)
        return told + " " + _("What is it?")

    def explain(self, situation: Situation[WagerFacts], _: Translator) -> Explanation:
        return explain_put_out(situation.hand, what_they_did(situation), *ruling_on(situation), _)

    def call(self, situation: Situation[WagerFacts], _: Translator) -> str:
        return put_out_call(situation.hand, *ruling_on(situation), _)

    def rule(self, situation: Situation[WagerFacts], _: Translator) -> str:
        if situation.hand.table.is_spread:
            return _("First decide what it is. With no amount said, a large chip bets or raises the maximum.")
        return _("First decide what it is. Then bring the chips to the fixed amount for that.")

    def needs(self, situation: Situation[WagerFacts]) -> set[str]:
        return super().needs(situation) | ({SPREAD} if situation.hand.table.is_spread else set())

    def what_matters(self, situation: Situation[WagerFacts]) -> Spotlight:
        hand = situation.hand
        # What the skipped players did decides a bet out of turn.
        seats = None if situation.facts.skipped else (situation.facts.seat, hand.round.last_wagerer or 0)
        return Spotlight(seats, (), self.kind.last_two(self.answer(situation), situation))

    def lesson_topic(self, situation: Situation[WagerFacts], *, plain: bool) -> str:
        """Every plain wager holds the same basic trap, but two kinds of them have a step of their own."""
        if plain and _is_short_bet(situation):
            return "short-bet"
        return "half-bet-missed" if plain and len(situation.facts.chips) > 1 else ""

    def other_lesson_rooms(self, room: Room) -> Iterator[Room]:
        """Smaller stakes, and then the standard chips, since a step may need a chip that is larger than the bet."""
        yield replace(room, tables=tuple(RoomTable(replace(one, chip=room.chips[0].value)) for one in CASH_STAKES[:3]))
        yield replace(room, tables=(), chips=STANDARD_CHIPS)

    def example(self, situation: Situation[WagerFacts], _: Translator) -> Example:
        return Example(lead=self.prompt(situation, _))
