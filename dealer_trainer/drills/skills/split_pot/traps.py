"""The wrong ways to award a pot."""

from collections.abc import Callable
from functools import partial

from ....cardroom.room import Room
from ....engine import Cards, Hand, Value, high_value, low_value, qualifies, showdown
from ....engine.showdown import Award, divide, pay, share, winners
from ....i18n import N_
from ...answers.payout import Payouts, payout
from ...misreadings import nine_qualifies, pairs_unseen
from ...toolkit import ALL_INS, Situation, Trap
from ...words.showdown import FIVE_CARDS_PLAY
from . import dealing

Habit = Callable[[Situation], Payouts]


def _pot_by_pot(mistake: Callable[[Hand, Award], Award]) -> Habit:
    return lambda situation: payout(mistake(situation.hand, award) for award in situation.awards)


def _reading_lows(read: Callable[[Cards, int | None], Value | None]) -> Habit:
    """The habit of a dealer whose only fault is in how a low is read."""

    def mistake(hand: Hand, award: Award) -> Award:
        seats, qualifier = award.pot.eligible, hand.table.game.qualifier
        lows = {seat: low for seat in seats if (low := read(hand.showdown_cards(seat), qualifier))}
        return divide(hand, award.pot, award.high, winners(lows, "low", seats))

    return _pot_by_pot(mistake)


def _from_the_bottom(cards: Cards, qualifier: int | None) -> Value | None:
    low = low_value(cards)
    if not qualifies(low, qualifier):
        return None
    # Nobody prefers a ten or a pair to a made low for the sake of an ace.
    return Value(low.category, low.ranks[::-1]) if qualifies(low, 9) else Value(low.category, (99, *low.ranks))


def _low_forgotten(hand: Hand, award: Award) -> Award:
    return divide(hand, award.pot, award.high, ())


def _high_in_razz(hand: Hand, award: Award) -> Award:
    highs = {seat: high_value(hand.showdown_cards(seat)) for seat in award.pot.eligible}
    return divide(hand, award.pot, (), winners(highs, "high", award.pot.eligible))


def _equal_shares(hand: Hand, award: Award) -> Award:
    # With as many winners each way, and none who wins both, equal shares are right.
    if len(award.high) == len(award.low) and not {*award.high} & {*award.low}:
        return award
    if not award.low or award.high == award.low:
        return award
    everyone = tuple(sorted({*award.high, *award.low}))
    return pay(hand, award.pot, award.high, award.low, (share(hand, "high", award.pot.amount, everyone),))


def _odd_chip_low(hand: Hand, award: Award) -> Award:
    if len(award.shares) < 2:
        return award
    high, low = award.shares
    swapped = share(hand, "high", low.amount, award.high), share(hand, "low", high.amount, award.low)
    return pay(hand, award.pot, award.high, award.low, swapped)


def _odd_chip_by_seat(hand: Hand, award: Award) -> Award:
    return divide(hand, award.pot, award.high, award.low, lambda hand, side, seats: seats)


def _suit_breaks_tie(hand: Hand, award: Award) -> Award:
    side, seats = award.shares[0].side, award.shares[0].winners
    best = showdown.odd_chip_order(hand, side, seats)[:1] if len(seats) > 1 else seats
    return divide(hand, award.pot, best if award.high else (), best if award.low else ())


def _ineligible_hand(situation: Situation) -> Payouts:
    main = situation.awards[0]
    return payout(
        divide(situation.hand, award.pot, main.high, main.low if award.low else ()) for award in situation.awards
    )


def _halved_with_no_low(situation: Situation) -> Payouts:
    main = situation.awards[0]
    return payout(divide(situation.hand, award.pot, award.high, award.low or main.low) for award in situation.awards)


def _has_low(room: Room) -> bool:
    return "low" in room.game.sides


def _splits(room: Room) -> bool:
    return room.game.is_split


SPLIT_POT_TRAPS = (
    Trap(
        "low-forgotten",
        N_("The low forgotten"),
        N_("In a high-low game, look for a low before you push the pot."),
        _pot_by_pot(_low_forgotten),
        _splits,
        basic=True,
        deal=partial(dealing.deal_showdown, scene=dealing.one_each_way),
    ),
    Trap(
        "high-in-razz",
        N_("The high hand paid in razz"),
        N_("In razz the lowest hand takes the whole pot."),
        _pot_by_pot(_high_in_razz),
        lambda room: room.game.is_low_only,
        basic=True,
    ),
    Trap(
        "nine-low",
        N_("A nine paid as a low"),
        N_("A low must have five different ranks, none above eight."),
        _reading_lows(nine_qualifies),
        lambda room: room.game.qualifier == 8,
        deal=partial(dealing.deal_showdown, scene=dealing.high_and_nine_low),
    ),
    Trap(
        "paired-low",
        N_("A low with a pair paid"),
        N_("A pair spoils a low, so count five different ranks."),
        _reading_lows(pairs_unseen),
        _has_low,
        deal=partial(dealing.deal_showdown, scene=dealing.with_paired_low),
    ),
    Trap(
        "low-from-bottom",
        N_("Lows compared by their smallest card"),
        N_("Compare lows from the highest card down: an ace at the bottom counts last."),
        _reading_lows(_from_the_bottom),
        _has_low,
        deal=partial(dealing.deal_showdown, scene=dealing.close_lows),
    ),
    Trap(
        "quarter-missed",
        N_("Equal shares where one half is tied"),
        N_("Halve the pot first; players who tie then share only their own half."),
        _pot_by_pot(_equal_shares),
        _splits,
        deal=partial(dealing.deal_showdown, scene=dealing.quartered),
    ),
    Trap(
        "odd-chip-half",
        N_("Odd chip to the wrong half"),
        N_("When a pot does not halve evenly, the odd chip goes to the high."),
        _pot_by_pot(_odd_chip_low),
        _splits,
        deal=partial(dealing.deal_showdown, scene=dealing.one_each_way, odd="half"),
    ),
    Trap(
        "odd-chip-seat",
        N_("Odd chip to the wrong seat"),
        N_("Between tied hands the odd chip goes by card and suit, not by seat."),
        _pot_by_pot(_odd_chip_by_seat),
        lambda room: room.seats(3),
        setting="odd_chip",
        deal=partial(dealing.deal_showdown, scene=dealing.odd_tie, odd="seat"),
    ),
    Trap(
        "ineligible-hand",
        N_("A side pot paid to a player who is not in it"),
        N_("An all-in player wins nothing from a pot formed after their chips ran out."),
        _ineligible_hand,
        lambda room: room.seats(3),
        deal=partial(dealing.deal_showdown, scene=dealing.best_hand_all_in),
        involves=ALL_INS,
    ),
    Trap(
        "side-pot-no-low",
        N_("A side pot halved with no low"),
        N_("Decide each pot on its own: with no low among its players, it all goes to their best high."),
        _halved_with_no_low,
        lambda room: bool(room.game.qualifier) and room.seats(3),
        deal=partial(dealing.deal_showdown, scene=dealing.only_low_all_in),
    ),
    Trap(
        "tie-missed",
        N_("A tie missed"),
        FIVE_CARDS_PLAY,
        _pot_by_pot(_suit_breaks_tie),
        lambda room: not _splits(room),
        deal=partial(dealing.deal_showdown, scene=dealing.tied_hands),
    ),
)
