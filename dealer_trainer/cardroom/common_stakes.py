"""Stakes as real rooms spread them, for a room that lists none of its own."""

from decimal import Decimal

from ..engine import SpreadLimit, Stakes


def _stakes(ante: int, bring_in: int, small_bet: int, chip: int) -> Stakes:
    return Stakes(ante // chip, bring_in // chip, small_bet // chip, 2 * small_bet // chip, Decimal(chip))


CASH_STAKES = (
    _stakes(1, 2, 4, chip=1),
    _stakes(1, 2, 5, chip=1),
    _stakes(1, 2, 6, chip=1),
    _stakes(1, 3, 10, chip=1),
    _stakes(1, 5, 10, chip=1),
    _stakes(2, 5, 15, chip=1),
    _stakes(3, 5, 20, chip=1),
    _stakes(5, 10, 30, chip=5),
    _stakes(5, 10, 40, chip=5),
    _stakes(10, 15, 50, chip=5),
    _stakes(15, 25, 75, chip=5),
    _stakes(25, 50, 150, chip=25),
)
# An example, for where any spread will do. It is not among the stakes that a room deals by default.
SPREAD_WITH_AN_END = SpreadLimit(ante=0, min_bet=1, max_bets=(5, 10))
TOURNAMENT_STAKES = (
    _stakes(25, 25, 100, chip=25),
    _stakes(25, 50, 150, chip=25),
    _stakes(50, 75, 200, chip=25),
    _stakes(75, 100, 300, chip=25),
    _stakes(100, 100, 400, chip=100),
    _stakes(100, 200, 600, chip=100),
    _stakes(200, 300, 1000, chip=100),
    _stakes(300, 500, 1500, chip=100),
    _stakes(500, 1000, 3000, chip=500),
)
