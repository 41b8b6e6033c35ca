"""The wrong ways to read one player's hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ....cardroom.room import Room
from ....engine import Cards, Category, best_five, high_value, low_value
from ....i18n import N_
from ... import misreadings
from ...dealing.holdings import Holdings
from ...misreadings import Reading, groups_of, is_wheel
from ...toolkit import COMMON_CARD, Situation, Trap
from ...words.names import category_id
from . import dealing
from .answer import HandReading, NamedFive, as_low, low_name, right_reading
from .facts import SeatFacts, cards_to_read


def _for_high(misread: Callable[[Cards], Reading | None]) -> Callable[[Situation[SeatFacts]], HandReading | None]:
    def answer(situation: Situation[SeatFacts]) -> HandReading | None:
        if not (wrong := misread(cards := cards_to_read(situation))):
            return None
        return replace(right_reading(situation, cards), high=NamedFive(category_id(wrong.category), wrong.five))

    return answer


def _third_pair(cards: Cards) -> Reading | None:
    pairs = groups_of(cards, 2)
    if len(pairs) < 3 or high_value(cards).category is not Category.TWO_PAIR:
        return None
    return Reading(Category.TWO_PAIR, tuple(sorted((card for card in cards if card.rank in pairs), reverse=True)[:5]))


def _two_trips(cards: Cards) -> Reading | None:
    trips = groups_of(cards, 3)
    if len(trips) < 2:
        return None
    in_order = sorted(cards, key=lambda card: (card.rank != trips[0], card.rank == trips[1]))
    return Reading(Category.TRIPS, tuple(in_order[:5]))


def _wheel_missed(cards: Cards) -> Reading | None:
    return misreadings.pairs_only(cards) if is_wheel(high_value(cards)) else None


def _false_straight_flush(cards: Cards) -> Reading | None:
    # The same ranks, in suits that cannot make a flush.
    offsuit = tuple(card._replace(suit=place % 4) for place, card in enumerate(cards))
    if high_value(cards).category is Category.FLUSH and high_value(offsuit).category is Category.STRAIGHT:
        return Reading(Category.STRAIGHT_FLUSH, best_five(cards, high_value))
    return None


def _flush_missed(cards: Cards) -> Reading | None:
    if high_value(cards).category is not Category.FLUSH:
        return None
    return paired if (paired := misreadings.pairs_only(cards)).category >= Category.TWO_PAIR else None


def _nine_low(situation: Situation[SeatFacts]) -> HandReading | None:
    cards = cards_to_read(situation)
    if not misreadings.nine_qualifies(cards, 8):
        return None
    return replace(right_reading(situation, cards), low=as_low(situation, best_five(cards, low_value)))


def _pair_in_low(situation: Situation[SeatFacts]) -> HandReading | None:
    cards = cards_to_read(situation)
    low = misreadings.pairs_unseen(cards, situation.hand.table.game.qualifier)
    if low is None or len(set(low.ranks)) == 5 or low.ranks[0] < 5:
        return None
    five = tuple(sorted(cards, key=lambda card: card.low_rank)[:5])
    return replace(right_reading(situation, cards), low=as_low(situation, five, low_name(low)))


def _low_overlooked(situation: Situation[SeatFacts]) -> HandReading:
    return replace(right_reading(situation, cards_to_read(situation)), low=None)


def _common_card_unused(situation: Situation[SeatFacts]) -> HandReading | None:
    return right_reading(situation, situation.hand.own_cards(situation.facts.seat)) if situation.hand.common else None


def _high(room: Room) -> bool:
    return "high" in room.game.sides


READ_HAND_TRAPS = (
    Trap(
        "low-overlooked",
        N_("A low missed"),
        N_("A player may use different cards for high and for low."),
        _low_overlooked,
        lambda room: bool(room.game.qualifier),
        basic=True,
        deal=partial(dealing.deal_holding, holding=Holdings.eight_low),
    ),
    Trap(
        "third-pair-as-kicker",
        N_("The third pair played as the kicker"),
        N_("With three pairs, the best two play with the highest card left, paired or not."),
        _for_high(_third_pair),
        Room.reads_high_from_seven,
        deal=partial(dealing.deal_holding, holding=Holdings.three_pairs),
    ),
    Trap(
        "two-trips-as-trips",
        N_("Full house missed behind two threes of a kind"),
        N_("Three of a kind twice makes a full house: the higher three, and two of the others."),
        _for_high(_two_trips),
        Room.reads_high_from_seven,
        deal=partial(dealing.deal_holding, holding=Holdings.two_trips),
    ),
    Trap(
        "wheel-missed",
        N_("A-2-3-4-5 missed as a straight"),
        N_("A-2-3-4-5 is a straight, the lowest one."),
        _for_high(_wheel_missed),
        _high,
        deal=partial(dealing.deal_holding, holding=Holdings.wheel),
    ),
    Trap(
        "round-the-corner",
        N_("A straight read through the ace"),
        N_("An ace ends a straight, top or bottom; it never sits in the middle of one."),
        _for_high(misreadings.round_the_corner),
        _high,
        deal=partial(dealing.deal_holding, holding=dealing.through_the_ace),
    ),
    Trap(
        "false-straight-flush",
        N_("A straight and a flush read as a straight flush"),
        N_("A straight flush needs the same five cards to be both."),
        _for_high(_false_straight_flush),
        Room.reads_high_from_seven,
        deal=partial(dealing.deal_holding, holding=dealing.straight_and_flush),
    ),
    Trap(
        "flush-missed",
        N_("A flush missed behind pairs"),
        N_("Count the suits before you settle for pairs."),
        _for_high(_flush_missed),
        Room.reads_high_from_seven,
        deal=partial(dealing.deal_holding, holding=dealing.paired_flush),
    ),
    Trap(
        "nine-read-as-low",
        N_("A nine let into a low"),
        N_("A low must have five different ranks, none above eight."),
        _nine_low,
        lambda room: room.game.qualifier == 8,
        deal=partial(dealing.deal_holding, holding=Holdings.nine_low),
    ),
    Trap(
        "pair-played-in-low",
        N_("A pair played in the low"),
        N_("A pair spoils a low, so count five different ranks."),
        _pair_in_low,
        lambda room: "low" in room.game.sides,
        deal=partial(dealing.deal_holding, holding=Holdings.paired_low),
    ),
    Trap(
        "common-card-unread",
        N_("The common card left out of a hand"),
        N_("The common card is every player’s seventh card."),
        _common_card_unused,
        Room.can_deal_common_card,
        deal=dealing.deal_any_of_eight,
        involves=COMMON_CARD,
    ),
)
