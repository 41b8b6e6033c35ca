"""What a player's chips and words come to. Each case is an example, put to the drill that reads them."""

from dataclasses import dataclass

from ...cardroom.room import Room
from ...engine import BettingStructure, Rulebook, Stakes
from ...i18n import N_, Translator
from ..situation import Situation
from ..skills import HAND_SKILLS
from ..skills.read_wager import ReadWager
from ..skills.read_wager.facts import WagerFacts, can_be_asked, what_they_did
from ..skills.read_wager.words import what_happened
from ..words.names import amount
from ..words.stakes import stakes_line
from .case import Case, Ruling
from .examples import ANY_GAME, USUAL_STAKES, after, opening_of


@dataclass(frozen=True)
class WorkedExample:
    """What a player does on fifth street, after the others have put in the totals `before`."""

    before: tuple[int, ...] = ()
    chips: tuple[int, ...] = ()
    said: str = ""
    added: tuple[int, ...] = ()
    skipped: int = 0
    stakes: BettingStructure = USUAL_STAKES

    def situation(self, rules: Rulebook) -> Situation[WagerFacts]:
        hand = after(opening_of(5, ANY_GAME, rules, self.stakes), *self.before)
        seat = hand.to_act or 0
        return Situation(
            hand, WagerFacts(seat=seat, said=self.said, chips=self.chips, added=self.added, skipped=self.skipped)
        )

    def __call__(self, room: Room, _: Translator) -> Ruling | None:
        situation = self.situation(room.rules)
        if not can_be_asked(situation):
            return None
        skill = HAND_SKILLS[ReadWager.id]
        explanation = skill.explain(situation, _)
        return Ruling(explanation.ruling, explanation.source, skill.call(situation, _), _told(situation, _))


def _told(situation: Situation[WagerFacts], _: Translator) -> str:
    hand = situation.hand
    said = []
    if hand.table.is_spread:
        said.append(stakes_line(hand.table.stakes, _) + ".")
    if hand.round.price:
        said.append(_("It is %(amount)s to call.", amount=amount(hand, hand.round.price, _)))
    elif not hand.table.is_spread:
        said.append(_("A bet would be %(amount)s.", amount=amount(hand, hand.round.unit, _)))
    said.append(what_happened(hand, what_they_did(situation), False, _))
    return " ".join(said)


def _at_fixed_limit(heading: str, example: WorkedExample) -> Case:
    return Case(heading, example, structure=Stakes)


CHIPS_AND_WORDS = {
    "one-chip": _at_fixed_limit(N_("Facing a bet, one large chip and no word"), WorkedExample((20,), (100,))),
    "raise-and-one-chip": _at_fixed_limit(
        N_("“Raise”, then one large chip"), WorkedExample((20,), (100,), said="raise")
    ),
    "one-chip-opens": _at_fixed_limit(N_("With no bet to face, one large chip and no word"), WorkedExample((), (100,))),
    "under-half-a-bet": _at_fixed_limit(
        N_("Facing one bet, chips of one value that add less than half a bet"), WorkedExample((20,), (5,) * 5)
    ),
    "half-a-bet": _at_fixed_limit(
        N_("Facing one bet, chips of one value that add half a bet or more, not all needed to call"),
        WorkedExample((20,), (5,) * 6),
    ),
    "every-chip-needed": _at_fixed_limit(
        N_("Facing one bet, chips of one value that add half a bet or more, but are all needed to call"),
        WorkedExample((6,), (5, 5), stakes=Stakes(1, 1, 3, 6)),
    ),
    "string-raise": _at_fixed_limit(
        N_("A player puts out the call in silence, then goes back for more"),
        WorkedExample((20,), (5,) * 4, added=(5,) * 4),
    ),
    "says-call": _at_fixed_limit(
        N_("Facing a bet, a player says “call”, then puts out more"), WorkedExample((20,), (5,) * 8, said="call")
    ),
    "says-raise": _at_fixed_limit(
        N_("Facing a bet, a player says “raise”, then puts out only the call"),
        WorkedExample((20,), (5,) * 4, said="raise"),
    ),
    "says-fold": _at_fixed_limit(
        N_("Facing a bet, a player says “fold”, then puts out chips"), WorkedExample((20,), (5,) * 4, said="fold")
    ),
    "call-with-no-bet": _at_fixed_limit(N_("“Call”, with no bet to face"), WorkedExample(said="call")),
    "raise-with-no-bet": _at_fixed_limit(
        N_("“Raise”, with no bet to face"), WorkedExample(chips=(5,) * 4, said="raise")
    ),
    "check-facing-a-bet": _at_fixed_limit(N_("“Check”, facing a bet"), WorkedExample((20,), said="check")),
    "short-bet": _at_fixed_limit(
        N_("A player bets too little, and nobody has acted since"), WorkedExample(chips=(5, 5))
    ),
    "action-unchanged": _at_fixed_limit(
        N_("With three or more in, it is stopped in time, and the skipped players then only check, call or fold"),
        WorkedExample((20, 20), (5,) * 8, skipped=1),
    ),
    "action-changed": _at_fixed_limit(
        N_("With three or more in, it is stopped in time, and a skipped player then bets or raises"),
        WorkedExample((20, 40), (5,) * 8, skipped=1),
    ),
}
