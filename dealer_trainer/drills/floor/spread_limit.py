"""Spread limit, worked at the room's own stakes. It is the house's structure, so no book is cited for it."""

from functools import partial

from ...cardroom.chips import rack_for
from ...cardroom.room import Room
from ...engine import BettingStructure, Hand, Point, SpreadLimit
from ...i18n import N_, Translator
from ..situation import Situation
from ..skills import HAND_SKILLS
from ..skills.irregularity import Irregularity
from ..skills.irregularity.facts import WAGER, MistakeFacts
from ..words.calls import sizes_call
from ..words.names import amount
from ..words.spread import ON_THE_END, SPREAD_BETS, SPREAD_RAISES, why_this_spread
from ..words.stakes import SPREAD_SOURCE, stakes_line
from ..words.unsettled import open_point
from .case import Case, Rule, Ruling, no_source, remedies
from .chips_and_words import WorkedExample
from .examples import ANY_GAME, after, opening_of

BRING_IN = N_(
    "The bring-in is the minimum bet, and its holder may open for anything up to the maximum instead. Either way it is "
    "the round’s bet: there is no completion."
)
SHORT_ALL_IN = N_(
    "An all-in for less than the least bet or raise must be matched, and leaves the least raise as it was. If it is at "
    "least half of that, it counts toward the cap, and those who have acted may raise again."
)
OPEN_PAIR = N_("An open pair changes nothing: there is no double bet at spread limit.")


def spreads_in(room: Room) -> list[SpreadLimit]:
    return [stakes for stakes in room.stakes_dealt if isinstance(stakes, SpreadLimit)]


def bet_rule(room: Room, _: Translator) -> str:
    has_an_end = any(stakes.max_on_the_end for stakes in spreads_in(room))
    return _(SPREAD_BETS) + " " + _(ON_THE_END) if has_an_end else _(SPREAD_BETS)


def _fifth_street(room: Room) -> Hand:
    return opening_of(5, ANY_GAME, room.rules, spreads_in(room)[0])


def _bet(room: Room, _: Translator) -> Ruling:
    tables = "; ".join(stakes_line(stakes, _) for stakes in spreads_in(room))
    return Ruling(bet_rule(room, _), _(SPREAD_SOURCE), sizes_call(_fifth_street(room), _), example=tables + ".")


def _raise(room: Room, _: Translator) -> Ruling:
    opening = _fifth_street(room)
    stakes = opening.table.stakes
    bet = min(2 * stakes.small_bet, stakes.whole_bet(ANY_GAME, opening.street))
    hand = after(opening, bet)
    worked = _("At %(stakes)s, seat 1 bets %(bet)s.", stakes=stakes_line(stakes, _), bet=amount(hand, bet, _))
    notes = (remedies(_, "maximum-as-total"), worked + " " + why_this_spread(hand, hand.player(2), _))
    return Ruling(_(SPREAD_RAISES), _(SPREAD_SOURCE), sizes_call(hand, _), notes=notes)


def _wrong_size(room: Room, _: Translator) -> Ruling:
    opening = _fifth_street(room)
    too_much = opening.table.stakes.whole_bet(ANY_GAME, opening.street) + 1
    situation = Situation(opening, MistakeFacts(incident=WAGER, seat=opening.to_act or 0, amount=too_much))
    says = _("Stop the game before anyone acts on it, and give the least or the most that is allowed.")
    return Ruling(says, _(SPREAD_SOURCE), HAND_SKILLS[Irregularity.id].call(situation, _), notes=(_(SPREAD_RAISES),))


def _large_chip(room: Room, stakes: BettingStructure) -> int:
    """Return the room's smallest chip that is more than a bet and a raise, counted in the table's smallest."""
    too_small = 2 * stakes.big_bet
    sizes = (int(chip.value / stakes.chip) for chip in rack_for(room.chips, stakes).chips)
    # A chip that is far larger would not be in the example's stack.
    return next((size for size in sizes if too_small < size <= 20 * too_small), 2 * too_small)


def _one_chip(room: Room, _: Translator, *, faces_a_bet: bool = True, said: str = "") -> Ruling | None:
    stakes = spreads_in(room)[0]
    before = (stakes.min_bet,) if faces_a_bet else ()
    return WorkedExample(before, (_large_chip(room, stakes),), said, stakes=stakes)(room, _)


def _stated(says: str, left_open: Point | None = None) -> Rule:
    def rule(room: Room, _: Translator) -> Ruling:
        return Ruling(_(says), _(SPREAD_SOURCE), notes=(open_point(left_open, _),) if left_open else ())

    return rule


def _case(heading: str, rule: Rule) -> Case:
    return Case(heading, rule, structure=SpreadLimit)


SPREAD_LIMIT = {
    "spread-bet": _case(N_("How much may be bet"), _bet),
    "spread-raise": _case(N_("How much a raise may add"), _raise),
    "spread-wrong-size": _case(N_("A bet or a raise is under the least, or over the most"), _wrong_size),
    "spread-string-raise": _case(N_("A player puts out the call, and goes back for more"), no_source),
    "spread-bring-in": _case(N_("How much the bring-in is"), _stated(BRING_IN, "raise-over-bring-in")),
    "spread-open-pair": _case(N_("A player shows a pair on fourth street"), _stated(OPEN_PAIR)),
    "spread-short-all-in": _case(
        N_("A player is all-in for less than the least bet or raise"), _stated(SHORT_ALL_IN, "all-in-under-step")
    ),
    "spread-one-chip": _case(N_("Facing a bet, one large chip and no word"), _one_chip),
    "spread-raise-and-one-chip": _case(N_("“Raise”, then one large chip"), partial(_one_chip, said="raise")),
    "spread-one-chip-opens": _case(
        N_("After the first round, one large chip opens the betting"), partial(_one_chip, faces_a_bet=False)
    ),
    "spread-one-chip-brings-in": _case(
        N_("One large chip is put out as the bring-in"), _stated(N_("It is the minimum. Give the rest back."))
    ),
    "spread-says-call": _case(
        N_("Facing a bet, a player says “call”, then puts out more"), partial(_one_chip, said="call")
    ),
    "spread-says-fold": _case(
        N_("Facing a bet, a player says “fold”, then puts out chips"), partial(_one_chip, said="fold")
    ),
    "spread-unsourced": _case(
        N_("Several chips, a “raise” with no amount or chips, or a bet over the maximum that others have acted on"),
        no_source,
    ),
}
