"""The amount of a wager to be checked, and the two other sizes that its choices name."""

from random import Random

from ....engine import Hand

# A wager's total, and the sizes to offer besides, ascending.
Offered = tuple[int, list[int]]
# How far a wrong wager lies outside a spread. A wrong choice lies as far from the wager, so the gap tells nothing.
_GAPS = (1, 2, 3)


def at_fixed_limit(hand: Hand, totals: list[int], real: int | None, is_wrong: bool, rng: Random) -> Offered | None:
    """Draw a wager's total and the sizes to offer. `real` is the total that the hand goes on with, if it has one."""
    legal = real or rng.choice(totals)
    sizes = _sizes_around(hand, legal, totals, rng)
    total = rng.choice([size for size in sizes if size != legal]) if is_wrong else legal
    # With a double bet on offer, no one size is the right one.
    return None if is_wrong and totals[1:] else (total, [size for size in sizes if size != total])


def at_a_spread(hand: Hand, totals: list[int], real: int | None, is_wrong: bool, rng: Random) -> Offered | None:
    """The same at spread limit. A wrong wager is put right to the bound that it broke, so `real` must be that one."""
    current, stakes = hand.round, hand.table.stakes
    gaps = [gap * stakes.small_bet for gap in _GAPS]
    if is_wrong:
        # Under half a raise more, some rooms would rule the chips a call.
        least = current.price + current.unit / 2
        under = [(totals[0] - gap, totals[0]) for gap in gaps if totals[0] - gap >= least]
        over = [(totals[-1] + gap, totals[-1]) for gap in gaps]
        sides = [side for side in (under, over) if side and real in (None, side[0][1])]
        if not sides:
            return None
        total, named = rng.choice(rng.choice(sides))
    else:
        total = real or rng.choice(totals)
        maximum = stakes.whole_bet(hand.table.game, hand.street)
        # The maximum, taken for a total.
        named = maximum if current.price < maximum < total else total + rng.choice(gaps)
    around = [total + way * gap for gap in gaps for way in (-1, 1)]
    others = [size for size in around if size > current.price and size != named]
    across = [size for size in others if (size < total) != (named < total)]
    return total, sorted([named, rng.choice(across or others)])


def _sizes_around(hand: Hand, legal: int, totals: list[int], rng: Random) -> list[int]:
    """A legal total and two wrong ones, ascending. The legal one is as likely to be the lowest, middle or highest."""
    current, stakes = hand.round, hand.table.stakes
    steps = {stakes.small_bet, stakes.big_bet, *(-(-current.unit * quarters // 4) for quarters in (2, 3, 6, 8, 12, 16))}
    wrong = {current.price + current.unit, *(current.base + step for step in steps)} - {*totals}
    # Under half a bet more, chips would be ruled a call, not a wager to put right.
    below = [size for size in sorted(wrong) if current.price + current.unit / 2 <= size < legal]
    above = [size for size in sorted(wrong) if size > legal][:3]
    lower = min(rng.randint(0, 2), len(below))
    return sorted([*rng.sample(below, lower), legal, *rng.sample(above, 2 - lower)])
