"""Why a seat must call so much and may wager so much, and whether it may bet big on fourth street."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from ...engine import Hand, Player, WagerName, betting
from ...engine.double_bet import DoubleBetReason, double_bet
from ...i18n import N_, Translator
from ..situation import Situation
from .books import source
from .explanation import Explanation
from .names import amount, seat_names, sentence, street_name
from .spread import spread_range, why_this_spread
from .stakes import SPREAD_SOURCE

SayAmount = Callable[[Hand, int, Translator], str]

_MAKES_IT: dict[WagerName, str] = {
    "bet": N_("the bet is %(totals)s"),
    "complete": N_("completing makes it %(totals)s"),
    "raise": N_("a raise makes it %(totals)s"),
}
_BARS: dict[betting.Bar, tuple[str, str]] = {
    "capped": (N_("The bet and all the raises are in, so the round is capped."), "raises"),
    "not-reopened": (
        N_("They have acted, and the bet has gone up by less than half a bet since, so they may not raise."),
        "short-all-in",
    ),
    "too-short": (N_("They have too few chips to raise."), "betting"),
    "no-opponent": (N_("Nobody has the chips to call a raise, so there is none."), "betting"),
}


def wager_name(hand: Hand) -> WagerName:
    """What a dealer calls the next wager of this round."""
    return hand.table.stakes.wager_name(hand)


def totals_in_words(hand: Hand, totals: Sequence[int], _: Translator, say: SayAmount = amount) -> str:
    """The totals that may be wagered: each of them at fixed limit, and the least and the most at a spread."""
    if hand.table.is_spread:
        return spread_range(say(hand, totals[0], _), say(hand, totals[-1], _), _)
    return _.one_of(say(hand, total, _) for total in totals)


def betting_source(hand: Hand, topic: str, _: Translator) -> str:
    """Where a ruling on a wager comes from. At spread limit only the cap is the book's."""
    is_the_houses = hand.table.is_spread and topic not in ("raises", "uncapped")
    return _(SPREAD_SOURCE) if is_the_houses else source(hand.table.rules, topic, _)


def wager_sizes(hand: Hand, totals: list[int], _: Translator) -> str:
    return _(_MAKES_IT[wager_name(hand)], totals=totals_in_words(hand, totals, _))


def explain_wagers(situation: Situation, _: Translator, *, first: str | None = None) -> Explanation:
    """Explain the call and the raise of the seat to act. `first` takes the place of what is said of the call."""
    hand = situation.hand
    player = hand.player(hand.to_act or 0)
    if bar := betting.wager_bar(hand, player):
        message, topic = _BARS[bar]
        raising = _(message)
        if bar == "capped" and len(hand.with_chips) == 2:
            raising, topic = _("The round is capped, and being heads-up now does not lift the cap."), "uncapped"
    elif hand.table.is_spread:
        raising, topic = why_this_spread(hand, player, _), "betting"
        if hand.round.full_wagers > hand.table.rules.raises:
            # The cap is then what the question turns on.
            raising = _(
                "The round was heads-up before the cap, so raising goes on, and %(result)s.",
                result=wager_sizes(hand, betting.wager_totals(hand, player), _),
            )
            topic = "uncapped"
    else:
        reason, topic = _why_these_totals(hand, player, situation.this_round, _)
        result = wager_sizes(hand, betting.wager_totals(hand, player), _)
        raising = sentence(_("%(reason)s, so %(result)s.", reason=reason, result=result))
    said = " ".join(filter(None, (first or _the_call(hand, player, _), raising)))
    lit = hand.upcards_of(hand.round.open_pairs) if topic == "open_pair" else ()
    return Explanation(said, betting_source(hand, topic, _), lit, (player.seat,))


def _the_call(hand: Hand, player: Player, _: Translator) -> str:
    price, owed = betting.price(hand), betting.to_call(hand, player)
    if not owed or betting.must_bring_in(hand, player):
        return ""
    if owed < price - player.bet:
        message = N_("It is %(bet)s to stay in, and seat %(seat)s can call with their last %(call)s.")
    elif player.bet:
        message = N_("The bet is %(bet)s and seat %(seat)s has %(own)s in, so it is %(call)s more to call.")
    else:
        message = N_("Seat %(seat)s has nothing in yet, so it is %(call)s to call.")
    chips = {"bet": price, "own": player.bet, "call": owed}
    return _(message, seat=player.seat, **{name: amount(hand, count, _) for name, count in chips.items()})


def _why_these_totals(hand: Hand, player: Player, this_round: Sequence[Hand], _: Translator) -> tuple[str, str]:
    """The one reason that matters most for what a seat may wager, and the topic to cite."""
    current, stakes, raises = hand.round, hand.table.stakes, hand.table.rules.raises
    first_round, double = hand.street == hand.table.game.first_street, double_bet(hand, player.seat)
    largest = stakes.big_bet if double.allowed else current.unit
    if player.bet + player.stack < current.base + largest:
        chips = amount(hand, player.stack, _)
        return _("seat %(seat)s has only %(chips)s left", seat=player.seat, chips=chips), "short-all-in"
    if betting.must_bring_in(hand, player):
        return _("the bring-in card may open for the whole small bet"), "completion"
    if first_round and not current.base:
        return _("the bring-in is only part of a bet"), "completion"
    if current.price > current.base:
        return _("the all-in adds less than half a bet and does not count"), "short-all-in"
    if _part_of_a_bet_counted(this_round):
        return _("the all-in adds half a bet or more and counts in full"), "short-all-in"
    if current.full_wagers > raises and current.began_heads_up:
        return _("the round began heads-up and has no cap"), "uncapped"
    if current.full_wagers > raises:
        return _("the round was heads-up before the cap was reached"), "uncapped"
    if first_round and current.full_wagers == raises:
        return _("the completion did not use up a raise"), "completion"
    if double.reason == "already-big":
        return _("someone has already bet big"), "open_pair"
    if double.allowed:
        return _("the open pair allows either size"), "open_pair"
    if double.reason == "not-own-pair":
        return _("only the open pair may double under this rulebook"), "open_pair"
    if current.open_pairs:
        return _("there is no double bet here, even with an open pair"), "open_pair"
    small = hand.street <= hand.table.game.first_street + 1
    message = N_("%(street)s is a small-bet round") if small else N_("%(street)s is a big-bet round")
    return _(message, street=street_name(hand.street, _)), "betting"


def _part_of_a_bet_counted(this_round: Sequence[Hand]) -> bool:
    """Whether this round's bet stands on an all-in of less than a whole bet or raise."""
    return any(
        after.actions[-1].verb == "wager" and 0 < after.round.base - before.round.base < before.round.unit
        for before, after in pairwise(this_round)
    )


_DOUBLE_BET: dict[DoubleBetReason, str] = {
    "other-game": N_("This game has no double bet, pair or no pair, so fourth street stays at %(small)s."),
    "other-street": N_("The double bet exists only on fourth street."),
    "nobody": N_("This rulebook has no double bet, pair or no pair, so fourth street stays at %(small)s."),
    "no-pair": N_("Nobody shows a pair, so fourth street stays at %(small)s."),
    "already-big": N_("Someone has bet big, so every raise in this round is now %(big)s."),
    "anyone": N_("There is an open pair at %(pairs)s, so anyone may bet or raise by %(small)s or %(big)s."),
    "own-pair": N_("Seat %(seat)s shows a pair, so they may bet or raise by %(small)s or %(big)s."),
    "not-own-pair": N_(
        "Under this rulebook only the open pair, at %(pairs)s, may double. Seat %(seat)s may bet or raise only by "
        "%(small)s."
    ),
}


def explain_double_bet(hand: Hand, seat: int, _: Translator) -> Explanation:
    ruling, table = double_bet(hand, seat), hand.table
    said = _(
        _DOUBLE_BET[ruling.reason],
        seat=seat,
        pairs=seat_names(ruling.open_pairs, _),
        small=amount(hand, table.stakes.small_bet, _),
        big=amount(hand, table.stakes.big_bet, _),
    )
    if ruling.reason in ("anyone", "own-pair") and hand.round.base:
        said += " " + _("A small bet does not end that choice.")
    elif (
        ruling.allowed and any(hand.player(pair).move == "check" for pair in ruling.open_pairs) and not hand.round.base
    ):
        said += " " + _("The pair’s check does not end that choice.")
    lit = hand.upcards_of(ruling.open_pairs)
    return Explanation(said, source(table.rules, "open_pair", _), lit, (seat,))
