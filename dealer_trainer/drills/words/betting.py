"""Why the big bet is allowed on fourth street, or not."""

from ...engine.double_bet import DoubleBetReason, double_bet
from ...engine.hand import Hand
from ...i18n import N_, Translator
from .books import source
from .explanation import Explanation
from .names import amount, seat_names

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
    lit = tuple(card for pair in ruling.open_pairs for card in hand.board(pair))
    return Explanation(said, source(table.rules, "open_pair", _), lit, (seat,))
