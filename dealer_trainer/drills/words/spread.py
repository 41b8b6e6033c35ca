"""Why a seat may wager so much at spread limit."""

from ...engine import Hand, Player, SpreadLimit, betting
from ...i18n import N_, Translator
from .names import amount, sentence, street_name

SPREAD_BETS = N_("A bet is any amount from the minimum to the maximum, and every street starts at the minimum again.")
SPREAD_RAISES = N_("A raise adds at least as much as the last bet or raise did, and at most the maximum.")
ON_THE_END = N_("The larger maximum is for the last betting round only.")


def spread_range(least: str, most: str, _: Translator) -> str:
    return least if least == most else _("%(least)s to %(most)s", least=least, most=most)


def why_this_spread(hand: Hand, player: Player, _: Translator) -> str:
    """What a seat may bet or raise to, with the reason, in one sentence."""
    stakes, current = hand.table.stakes, hand.round
    assert isinstance(stakes, SpreadLimit)
    totals = betting.wager_totals(hand, player)
    maximum = stakes.whole_bet(hand.table.game, hand.street)
    figures = {
        "seat": player.seat,
        "street": street_name(hand.street, _),
        "step": amount(hand, current.unit, _),
        "maximum": amount(hand, maximum, _),
        "chips": amount(hand, player.stack, _),
        "totals": spread_range(amount(hand, totals[0], _), amount(hand, totals[-1], _), _),
    }
    if totals[-1] < current.base + maximum:
        message = N_("Seat %(seat)s has only %(chips)s left, so they may make it %(totals)s.")
    elif betting.must_bring_in(hand, player):
        message = N_("The bring-in is the minimum, but its holder may open for %(totals)s instead.")
    elif not current.base and maximum != stakes.max_bet:
        message = N_("The maximum is %(maximum)s on %(street)s, so a bet is %(totals)s.")
    elif not current.base and stakes.max_on_the_end:
        message = N_("Each street starts at the minimum, and this is not the end yet, so a bet is %(totals)s.")
    elif not current.base:
        message = N_("Each street starts at the minimum, so a bet is %(totals)s.")
    elif current.unit == maximum:
        message = N_(
            "The last bet or raise was the maximum, %(step)s, so a raise adds just that, making it %(totals)s."
        )
    elif maximum != stakes.max_bet:
        message = N_(
            "A raise adds at least the last bet or raise, %(step)s, and on %(street)s at most %(maximum)s, making it "
            "%(totals)s."
        )
    else:
        message = N_(
            "A raise adds at least the last bet or raise, %(step)s, and at most %(maximum)s, making it %(totals)s."
        )
    return sentence(_(message, **figures))
