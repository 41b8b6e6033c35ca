"""Why the big bet is allowed on fourth street, or not."""

from ...engine import betting
from ...engine.hand import Hand
from ...i18n import N_, Translator
from .books import source
from .explanation import Explanation
from .names import amount, game_name, seat_names

_DOUBLE_BET: dict[betting.DoubleBetReason, str] = {
    "other-game": N_(
        "%(game)s has no double bet, pair or no pair: it belongs to seven-card stud high. "
        "Fourth street is played at %(small)s."
    ),
    "other-street": N_("The double bet exists only on fourth street."),
    "nobody": N_("This rulebook has no double bet, even with an open pair. Fourth street is played at %(small)s."),
    "no-pair": N_("Nobody shows a pair, so fourth street is played at %(small)s."),
    "already-big": N_("A big wager has been made, so every raise in this round is now %(big)s."),
    "anyone": N_(
        "There is an open pair at %(pairs)s, so every player may wager %(small)s or %(big)s. "
        "A check or a small bet does not end the choice."
    ),
    "own-pair": N_(
        "Seat %(seat)s shows a pair, and so may wager %(small)s or %(big)s. "
        "A check or a small bet does not end the choice."
    ),
    "not-own-pair": N_(
        "Here the choice belongs to the open pair, at %(pairs)s. Seat %(seat)s shows none, and may wager "
        "only %(small)s."
    ),
}


def explain_double_bet(hand: Hand, seat: int, _: Translator) -> Explanation:
    ruling, table = betting.double_bet(hand, seat), hand.table
    said = _(
        _DOUBLE_BET[ruling.reason],
        seat=seat,
        game=game_name(table.game, _),
        pairs=seat_names(ruling.open_pairs, _),
        small=amount(hand, table.stakes.small_bet, _),
        big=amount(hand, table.stakes.big_bet, _),
    )
    lit = tuple(card for pair in ruling.open_pairs for card in hand.board(pair))
    return Explanation(said, source(table.rules, "open_pair", _), lit, (seat,))
