"""The wrong ways to work out a bet or a raise at spread limit."""

from ....cardroom.room import Room
from ....engine import Hand, SpreadLimit
from ....i18n import N_, Translator
from ...answers.wager import CallAndRaise
from ...toolkit import SPREAD, Situation, Trap, only_at
from ...words.names import amount, sentence, street_name
from ...words.spread import ON_THE_END
from .dealing import Steering
from .totals import legal_totals, raising_to


def round_before(situation: Situation) -> Hand | None:
    """The end of the last street's betting, if this street has no bet yet and that one had one."""
    hand = situation.hand
    before = [one for one in situation.moments if one.street == hand.street - 1]
    return before[-1] if before and before[-1].round.last_wagerer and not hand.round.price else None


def last_street_note(situation: Situation, _: Translator) -> list[str]:
    """What a dealer would remember of the last street, which a trainee may wrongly carry over."""
    if not situation.hand.table.is_spread or not (before := round_before(situation)):
        return []
    figures = {"street": street_name(before.street, _), "amount": amount(before, before.round.unit, _)}
    return [sentence(_("On %(street)s the last bet or raise was %(amount)s.", **figures))]


def _stakes(hand: Hand) -> SpreadLimit:
    assert isinstance(hand.table.stakes, SpreadLimit)
    return hand.table.stakes


def _maximum(hand: Hand) -> int:
    return hand.table.stakes.whole_bet(hand.table.game, hand.street)


def _adding(hand: Hand, least: int, most: int) -> CallAndRaise | None:
    """The answer of a dealer who lets a wager add from this much to that much."""
    if not legal_totals(hand):
        return None
    return raising_to(hand, hand.round.price + min(least, most), hand.round.price + most)


def _maximum_as_total(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    room_left = _maximum(hand) - hand.round.price
    if room_left <= 0:
        return raising_to(hand)
    return _adding(hand, hand.round.unit, room_left)


def _raise_under_last(situation: Situation) -> CallAndRaise | None:
    return _adding(situation.hand, _stakes(situation.hand).min_bet, _maximum(situation.hand))


def _must_double(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    return _adding(hand, hand.round.price, _maximum(hand)) if hand.round.price else None


def _minimum_carried(situation: Situation) -> CallAndRaise | None:
    before = round_before(situation)
    return _adding(situation.hand, before.round.unit, _maximum(situation.hand)) if before else None


def _end_bet_early(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    on_the_end = _stakes(hand).max_on_the_end
    return _adding(hand, hand.round.unit, on_the_end) if on_the_end else None


def _end_bet_forgotten(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    return _adding(hand, hand.round.unit, _stakes(hand).max_bet) if _stakes(hand).max_on_the_end else None


def _has_an_end_bet(room: Room) -> bool:
    return any(isinstance(stakes, SpreadLimit) and stakes.max_on_the_end for stakes in room.stakes_dealt)


SPREAD_TRAPS = only_at(
    SpreadLimit,
    Trap(
        "maximum-as-total",
        N_("The maximum taken as a total"),
        N_("The maximum limits what one raise adds, not what the bet comes to."),
        _maximum_as_total,
        Room.allows_a_raise,
        deal=Steering(spread_wagers=(1, 2)),
        basic=True,
        involves=SPREAD,
    ),
    Trap(
        "raise-under-last",
        N_("A raise smaller than the last allowed"),
        N_("A raise must add at least as much as the last bet or raise did."),
        _raise_under_last,
        Room.allows_a_raise,
        deal=Steering(spread_wagers=(1, 2)),
        basic=True,
        involves=SPREAD,
    ),
    Trap(
        "raise-must-double",
        N_("A raise made to double the bet"),
        N_("A raise need only add as much as the last raise did, not as much as the whole bet."),
        _must_double,
        lambda room: room.rules.raises > 1,
        deal=Steering(spread_wagers=(2, 3)),
        involves=SPREAD,
    ),
    Trap(
        "minimum-carried",
        N_("The last street’s bet kept as the minimum"),
        N_("Every street starts at the table’s minimum again."),
        _minimum_carried,
        deal=Steering(spread_wagers=(0,)),
        involves=SPREAD,
    ),
    Trap(
        "end-bet-early",
        N_("The larger maximum allowed too early"),
        ON_THE_END,
        _end_bet_early,
        _has_an_end_bet,
        basic=True,
        involves=SPREAD,
    ),
    Trap(
        "end-bet-forgotten",
        N_("The larger maximum on the end forgotten"),
        N_("On the last betting round, bets and raises go up to the larger maximum."),
        _end_bet_forgotten,
        _has_an_end_bet,
        deal=Steering(last_round=True),
        involves=SPREAD,
    ),
)
