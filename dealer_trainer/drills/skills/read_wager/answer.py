"""An answer that says what some chips and words come to, and the rulings to offer beside it."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ....engine import BettingStructure
from ....formats.amounts import plain_number
from ....formats.text import Raw
from ....formats.typed import bad_field
from ....i18n import Translator, translator
from ...answers.choice import StoredChoices
from ...cues import PLAY_ON_OR_STOP
from ...dealing.choices import offer
from ...toolkit import Situation
from .facts import WagerFacts, ruling_on, what_they_did
from .rulings import ChipsAndWords, WagerRuling
from .traps import READ_WAGER_TRAPS
from .words import ACTIONS, ruling_label


class WagerRulings(StoredChoices[WagerRuling]):
    def from_parts(self, name: str, numbers: list[int]) -> WagerRuling:
        if name not in ACTIONS | PLAY_ON_OR_STOP or len(numbers) != 2 or numbers[0] < 0:
            raise bad_field("choices")
        return WagerRuling(name, *numbers)

    def describe(self, answer: WagerRuling, situation: Situation[WagerFacts], _: Translator) -> str:
        return ruling_label(situation.hand, answer, _)

    def export(self, answer: WagerRuling, situation: Situation[WagerFacts]) -> Raw:
        to, change = (plain_number(situation.hand.table.stakes.worth(chips)) for chips in (answer.to, answer.change))
        return {"action": answer.action, "to": to, "change": change}


def with_choices(bare: Situation[WagerFacts], rng: Random) -> Situation[WagerFacts]:
    """A situation with its choices: the key, each trap's answer, and others that it could be taken for."""
    stakes = bare.hand.table.stakes
    traps = [trap.answer(bare) for trap in READ_WAGER_TRAPS if isinstance(stakes, trap.structure or object)]
    wrong = [one for one in traps if isinstance(one, WagerRuling)]

    def label(ruling: WagerRuling) -> str:
        return ruling_label(bare.hand, ruling, translator("en"))

    choices = offer(ruling_on(bare)[0], wrong, _plausible(what_they_did(bare), stakes), label, rng)
    return Situation(bare.hand, replace(bare.facts, choices=choices))


def _plausible(put_out: ChipsAndWords, stakes: BettingStructure) -> Iterator[WagerRuling]:
    """Each action that it could be taken for: at its fixed amount, as it was put out, and at the other limit."""
    passive = "call" if put_out.facing else "check"
    yield from map(put_out.as_a, (passive, put_out.wager, "choose", "fold"))
    if put_out.total > put_out.facing:
        yield WagerRuling(put_out.wager, put_out.total, 0)
    if put_out.least:
        yield from _plausible_in_spread(put_out)
        return
    other_limit = stakes.small_bet + stakes.big_bet - put_out.bet_size
    yield replace(put_out, bet_size=other_limit).as_a(put_out.wager)
    yield replace(put_out, bet_size=2 * put_out.bet_size).as_a(put_out.wager)
    if put_out.total > put_out.facing > 0:
        yield WagerRuling("call", put_out.total, 0)
    if put_out.facing:
        yield replace(put_out, facing=put_out.facing + put_out.bet_size).as_a("call")


def _plausible_in_spread(put_out: ChipsAndWords) -> Iterator[WagerRuling]:
    """A wager of the least, one to the maximum as a total, and a call of each of those amounts."""
    for size in (put_out.least, put_out.bet_size - put_out.facing):
        if size > 0:
            yield replace(put_out, bet_size=size).as_a(put_out.wager)
    if put_out.facing:
        yield WagerRuling("call", put_out.total, 0)
        yield replace(put_out, facing=put_out.facing + put_out.least).as_a("call")
