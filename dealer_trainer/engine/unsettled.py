"""Points on which the books are silent or disagree. The engine still rules; no drill may turn on one.

`who_starts`, `wagering`, `river` and `split` each return the point that their ruling turns on in a hand, or None.
"""

from dataclasses import replace
from typing import Literal

from .betting import wager_totals
from .double_bet import has_double_bet
from .hand import Hand, Player
from .last_card import last_card
from .opening import best_board, break_tie
from .ranking import STRAIGHTS_AND_FLUSHES, high_value
from .rulebooks import Rulebook
from .showdown import Award, Share, halves, odd_chip_order, pay

Point = Literal[
    "ace-in-tie-break",
    "folded-open-pair",
    "all-in-between-sizes",
    "raise-over-bring-in",
    "all-in-under-step",
    "made-board",
    "one-spare-card",
    "common-card",
    "tie-both-ways",
    "two-odd-chips",
]


def who_starts(hand: Hand) -> Point | None:
    ruling, rules = best_board(hand), hand.table.rules
    if ruling.low and break_tie(hand, ruling.tied, ruling.tie_rule, ace_low=False) != ruling.holder:
        return "ace-in-tie-break"
    if not hand.common:
        return None
    if any(high_value((*hand.board(seat), hand.common)).category in STRAIGHTS_AND_FLUSHES for seat in ruling.values):
        return "made-board"
    if silent_on_common_card(rules):
        other = best_board(hand.under(replace(rules, common_card_counts=not rules.common_card_counts)))
        if other.starter != ruling.starter:
            return "common-card"
    return None


def silent_on_common_card(rules: Rulebook) -> bool:
    return "common-card" in rules.silent_on and "common_card_counts" not in rules.house_rules


def wagering(hand: Hand) -> Point | None:
    pairs = hand.round.open_pairs
    if (
        pairs
        and has_double_bet(hand.table.game, hand.table.rules)
        and all(hand.player(seat).folded_on for seat in pairs)
    ):
        return "folded-open-pair"
    if hand.round.all_in_under_step:
        return "all-in-under-step"
    if hand.round.opened_for_minimum:
        return "raise-over-bring-in"
    return "all-in-between-sizes" if hand.round.between_sizes else None


def settled_totals(hand: Hand, player: Player) -> list[int]:
    """The totals that a player may wager to, less those at spread limit that some rooms would not allow."""
    totals = wager_totals(hand, player)
    current = hand.round
    if current.all_in_under_step:
        return []
    if not current.opened_for_minimum:
        return totals
    if current.last_wagerer:
        # The least raise turns on what the first increase was, but the most does not.
        return totals[-1:]
    # Read as a completion, the first increase can only reach the maximum.
    return [total for total in totals if total <= hand.table.stakes.whole_bet(hand.table.game, hand.street)]


def river(hand: Hand) -> Point | None:
    count = last_card(hand)
    return "one-spare-card" if one_spare_card(hand.table.rules.short_deck, count.players, count.stub) else None


def one_spare_card(short_deck: str, players: int, stub: int) -> bool:
    return short_deck == "every-card" and stub == players + 1


def split(hand: Hand, awards: list[Award]) -> Point | None:
    for award in awards:
        if any(_turns_on_ace(hand, part) for part in award.shares):
            return "ace-in-tie-break"
        if _two_odd_chips(award):
            return "two-odd-chips"
        if "tie-both-ways" in hand.table.rules.silent_on and len(award.high) > 1 and award.high == award.low:
            by_halves = halves(hand, award.pot.amount, award.high, award.low, odd_chip_order)
            if pay(hand, award.pot, award.high, award.low, by_halves).won != award.won:
                return "tie-both-ways"
    return None


def _turns_on_ace(hand: Hand, part: Share) -> bool:
    if not part.odd_chips:
        return False
    if part.side == "high" and high_value(hand.showdown_cards(part.winners[0])).ranks != (5, 4, 3, 2, 1):
        return False
    flipped = odd_chip_order(hand, part.side, part.winners, flip_ace=True)
    return set(flipped[: len(part.odd_chips)]) != set(part.odd_chips)


def _two_odd_chips(award: Award) -> bool:
    if len(award.shares) < 2:
        return False
    high, low = award.shares
    # A sole high winner also takes the chip left over from halving the pot.
    takes_half_chip = high.winners if len(high.winners) == 1 and award.pot.amount % 2 else ()
    return any(seat in low.odd_chips for seat in high.odd_chips + takes_half_chip)
