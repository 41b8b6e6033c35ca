"""The wrong ways to work out a call and a raise."""

from ....cardroom.room import Room
from ....engine import Hand, Stakes, betting
from ....engine.double_bet import has_double_bet
from ....i18n import N_
from ...answers.wager import CallAndRaise
from ...toolkit import ALL_INS, DOUBLE_BET, Situation, Trap, only_at
from .dealing import Steering
from .spread import SPREAD_TRAPS
from .totals import legal_totals, player_to_act, raising_to

LIMITS = N_("The first two rounds go up by the small bet, the others by the big bet.")
TWO_SIZES = N_("With the double bet there are two sizes to give, until someone bets big.")
BIG_STAYS = N_("Once someone bets big on fourth street, every raise is big.")
OWN_BET = N_("To call, a player adds only what they are missing.")


def _barred_by(hand: Hand, bar: betting.Bar) -> bool:
    return betting.wager_bar(hand, player_to_act(hand)) == bar


def _is_first_round(hand: Hand) -> bool:
    return hand.street == hand.table.game.first_street


def _own_bet_forgotten(situation: Situation) -> CallAndRaise:
    hand = situation.hand
    return CallAndRaise(min(betting.price(hand), player_to_act(hand).stack), tuple(legal_totals(hand)))


def _other_limit(situation: Situation) -> CallAndRaise | None:
    hand, stakes = situation.hand, situation.hand.table.stakes
    other = stakes.small_bet + stakes.big_bet - hand.round.unit
    return raising_to(hand, hand.round.base + other) if legal_totals(hand) and not hand.round.open_pairs else None


def _on_top_of_bring_in(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    completing = _is_first_round(hand) and not hand.round.base and legal_totals(hand)
    return raising_to(hand, hand.round.price + hand.round.unit) if completing else None


def _completion_counted(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    one_left = hand.round.base and hand.round.full_wagers == hand.table.rules.raises
    return raising_to(hand) if _is_first_round(hand) and one_left and len(hand.with_chips) > 2 else None


def _raise_anyway(hand: Hand) -> CallAndRaise:
    current = hand.round
    most = hand.table.stakes.whole_bet(hand.table.game, hand.street) if hand.table.is_spread else current.unit
    return raising_to(hand, current.base + current.unit, current.base + most)


def _cap_missed(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    return _raise_anyway(hand) if _barred_by(hand, "capped") and len(hand.with_chips) > 2 else None


def _cap_lifted(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    return _raise_anyway(hand) if _barred_by(hand, "capped") and len(hand.with_chips) == 2 else None


def _capped_heads_up(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    return raising_to(hand) if hand.round.full_wagers > hand.table.rules.raises else None


def _one_size(situation: Situation) -> CallAndRaise:
    return raising_to(situation.hand, *legal_totals(situation.hand)[:1])


def _small_after_big(situation: Situation) -> CallAndRaise | None:
    hand, stakes = situation.hand, situation.hand.table.stakes
    doubled = hand.round.open_pairs and hand.round.unit > stakes.small_bet and legal_totals(hand)
    return raising_to(hand, hand.round.base + stakes.small_bet, *legal_totals(hand)) if doubled else None


def _short_as_full(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    short = hand.round.price > hand.round.base and hand.round.last_wagerer and legal_totals(hand)
    return raising_to(hand, hand.round.price + hand.round.unit) if short else None


def _half_as_short(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    over = hand.round.base % hand.round.unit
    return (
        raising_to(hand, hand.round.base - over + hand.round.unit)
        if over and legal_totals(hand) and not hand.round.open_pairs
        else None
    )


def _reopened(situation: Situation) -> CallAndRaise | None:
    return _raise_anyway(situation.hand) if _barred_by(situation.hand, "not-reopened") else None


def _three_handed(room: Room) -> bool:
    return room.seats(3) and room.allows_a_raise()


def _two_limits(room: Room) -> bool:
    return any(stakes.small_bet < stakes.big_bet for stakes in room.stakes_dealt)


def _doubles(room: Room) -> bool:
    return has_double_bet(room.game, room.rules) and room.allows_a_raise() and _two_limits(room)


NEXT_BET_TRAPS = (
    Trap("own-bet-forgotten", N_("Chips already bet left out of the call"), OWN_BET, _own_bet_forgotten, basic=True),
    *only_at(
        Stakes,
        Trap("wrong-limit", N_("Small and big bet mixed up"), LIMITS, _other_limit, _two_limits, basic=True),
        Trap(
            "bet-on-top-of-bring-in",
            N_("A whole bet added to the bring-in"),
            N_("The bring-in is completed to the small bet, not raised by it."),
            _on_top_of_bring_in,
            deal=Steering(first_round=True, no_wagers=True),
        ),
        Trap(
            "completion-as-raise",
            N_("The completion counted as a raise"),
            N_("The completion is the bet: every raise is still to come after it."),
            _completion_counted,
            _three_handed,
            turns_on="raises",
            deal=Steering(first_round=True, cap="reached"),
        ),
    ),
    Trap(
        "cap-missed",
        N_("A raise allowed past the cap"),
        N_("Count the bet and each raise: at the cap, players can only call or fold."),
        _cap_missed,
        lambda room: room.seats(3),
        setting="raises",
        deal=Steering(cap="reached"),
    ),
    Trap(
        "capped-heads-up",
        N_("Cap kept although heads-up lifts it"),
        N_("Under this rulebook, two players can raise past the cap."),
        _capped_heads_up,
        lambda room: room.rules.uncapped != "never",
        setting="uncapped",
        deal=Steering(cap="lifted"),
    ),
    Trap(
        "cap-lifted",
        N_("Cap lifted although it holds"),
        N_("A fold never lifts a cap already reached, and some rulebooks keep it even heads-up."),
        _cap_lifted,
        lambda room: room.seats(3) or room.rules.uncapped == "never",
        setting="uncapped",
        deal=Steering(cap="holds"),
    ),
    *only_at(
        Stakes,
        Trap(
            "one-size-only",
            N_("Only one size of the double bet offered"),
            TWO_SIZES,
            _one_size,
            _doubles,
            turns_on="open_pair",
            deal=Steering(double="small"),
            involves=DOUBLE_BET,
        ),
        Trap(
            "small-after-big",
            N_("A small raise allowed after a big bet"),
            BIG_STAYS,
            _small_after_big,
            _doubles,
            turns_on="open_pair",
            deal=Steering(double="big"),
            involves=DOUBLE_BET,
        ),
        Trap(
            "short-all-in-as-full",
            N_("A small all-in counted as a bet"),
            N_("A raise does not build on an all-in that adds less than half a bet."),
            _short_as_full,
            _three_handed,
            deal=Steering(short="under-half"),
            involves=ALL_INS,
        ),
        Trap(
            "half-bet-as-short",
            N_("An all-in of half a bet not counted"),
            N_("An all-in that adds half a bet or more counts in full, and a raise builds on it."),
            _half_as_short,
            _three_handed,
            deal=Steering(short="half"),
        ),
        Trap(
            "reopened-by-short-all-in",
            N_("A second raise allowed after a small all-in"),
            N_(
                "After acting, a player may raise only if the bet goes up by at least half a bet, "
                "or the bring-in is completed."
            ),
            _reopened,
            _three_handed,
            deal=Steering(short="under-half"),
        ),
    ),
    *SPREAD_TRAPS,
)
