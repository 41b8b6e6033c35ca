"""A table's stakes in words, as its sign gives them."""

from ...engine import BettingStructure, SpreadLimit
from ...i18n import N_, Translator
from .names import stakes_amount

# None of the five books covers it, so none is ever cited for it.
SPREAD_SOURCE = N_("Spread limit is the house’s own structure; your room may differ")


def limits_sign(stakes: BettingStructure, _: Translator) -> str:
    """The bets alone: 10/20, 1-5, or 1-5-10 where a spread's maximum changes."""
    if isinstance(stakes, SpreadLimit):
        return "-".join(stakes_amount(stakes, bet, _) for bet in (stakes.min_bet, *stakes.max_bets))
    return "/".join(stakes_amount(stakes, bet, _) for bet in (stakes.small_bet, stakes.big_bet))


def stakes_line(stakes: BettingStructure, _: Translator) -> str:
    ante = _("ante %(ante)s", ante=stakes_amount(stakes, stakes.ante, _)) if stakes.ante else _("no ante")
    if not isinstance(stakes, SpreadLimit):
        bring_in = _("bring-in %(amount)s", amount=stakes_amount(stakes, stakes.bring_in, _))
        return ", ".join([limits_sign(stakes, _), ante, bring_in])
    if not stakes.max_on_the_end:
        return ", ".join([_("%(limits)s spread", limits=limits_sign(stakes, _)), ante])
    limits = "-".join(stakes_amount(stakes, bet, _) for bet in (stakes.min_bet, stakes.max_bet))
    on_the_end = _("%(amount)s on the end", amount=stakes_amount(stakes, stakes.max_on_the_end, _))
    return ", ".join([_("%(limits)s spread", limits=limits), on_the_end, ante])


def smallest_chip(stakes: BettingStructure, _: Translator) -> str:
    return _("smallest chip %(chip)s", chip=stakes_amount(stakes, 1, _))
