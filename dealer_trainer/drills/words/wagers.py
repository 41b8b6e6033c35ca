"""Why a seat must call so much, and may wager to so much."""

from ...engine import betting
from ...engine.hand import Hand
from ...i18n import N_, Translator
from .books import setting_rule, source
from .explanation import Explanation
from .names import amount

_BARS: dict[betting.Bar, tuple[str, str]] = {
    "capped": (N_("The round has had its bet and all its raises, so it is capped."), "raises"),
    "not-reopened": (
        N_("It has acted, and the price has since risen by less than half a bet, so it may not raise."),
        "short-all-in",
    ),
    "too-short": (N_("It has too few chips to top the price."), "betting"),
    "no-opponent": (N_("No opponent has chips to answer a raise."), "betting"),
}


def explain_wagers(hand: Hand, seat: int, _: Translator) -> Explanation:
    player, current, rules = hand.player(seat), hand.round, hand.table.rules
    money = {
        name: amount(hand, chips, _)
        for name, chips in {
            "price": betting.price(hand),
            "bet": player.bet,
            "call": betting.to_call(hand, player),
            "base": current.base,
            "unit": current.unit,
        }.items()
    }
    said: list[str] = []
    # The bring-in is posted, not called.
    if not betting.must_bring_in(hand, player):
        said.append(_("The price is %(price)s and seat %(seat)s has %(bet)s in: %(call)s to call.", seat=seat, **money))
        if betting.to_call(hand, player) < betting.price(hand) - player.bet:
            said.append(_("That is all its chips."))
    if bar := betting.wager_bar(hand, player):
        message, topic = _BARS[bar]
        said.append(_(message))
        if bar == "capped" and len(hand.with_chips) == 2:
            said.append(_("Being heads-up now does not lift it."))
            topic = "uncapped"
    else:
        topic = _why_these_totals(hand, seat, said, money, _)
    return Explanation(" ".join(said), source(rules, topic, _), seats=(seat,))


def _part_of_a_bet_counted(hand: Hand) -> bool:
    """Whether the last full wager stands on an all-in of less than a whole bet."""
    current, stakes = hand.round, hand.table.stakes
    sizes = (stakes.small_bet, stakes.big_bet) if current.open_pairs else (current.unit,)
    return any(player.all_in and player.bet for player in hand.players) and all(current.base % size for size in sizes)


def _why_these_totals(hand: Hand, seat: int, said: list[str], money: dict[str, str], _: Translator) -> str:
    """Add the reasons for the seat's totals to `said`, and return the topic to cite."""
    current, stakes, player = hand.round, hand.table.stakes, hand.player(seat)
    totals, topic = betting.wager_totals(hand, player), "betting"
    first_round = hand.street == hand.table.game.first_street
    if first_round and not current.base:
        said.append(_("The bring-in is not a bet: completing it is."))
        topic = "completion"
    elif current.price > current.base:
        said.append(_("An all-in of less than half a bet moves only the price."))
        topic = "short-all-in"
    elif _part_of_a_bet_counted(hand):
        said.append(_("An all-in of half a bet or more is a full wager."))
        topic = "short-all-in"
    if current.full_wagers > hand.table.rules.raises:
        said.append(_("Heads-up, the cap is lifted."))
        topic = "uncapped"
    elif first_round and current.base and current.full_wagers == hand.table.rules.raises:
        said.append(_("The completion was the bet, so one raise is left."))
    double = betting.double_bet(hand, seat)
    if double.allowed:
        said.append(
            _("After a big wager, every raise is big.")
            if current.unit > stakes.small_bet
            else _("The open pair allows either size.")
        )
        topic = "open_pair"
    elif current.open_pairs and double.reason in ("nobody", "not-own-pair"):
        said.append(setting_rule("open_pair", hand.table.rules.open_pair, _))
        topic = "open_pair"
    wagers = _.one_of(amount(hand, total, _) for total in totals)
    if current.base:
        said.append(_("On top of the last full wager, %(base)s, it may raise to %(totals)s.", totals=wagers, **money))
    else:
        said.append(_("It may wager to %(totals)s.", totals=wagers))
    if totals[-1] == player.bet + player.stack:
        said.append(_("That is all its chips."))
    return topic
