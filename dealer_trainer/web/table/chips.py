"""A table's rack of chips, as data for its scripts."""

from ...drills.table.view import TableView
from ...drills.words.chips import chip_face


def rack_data(table: TableView) -> list[dict[str, object]]:
    """The chips that the pots and bets on a table could be made of, for the scripts that move them."""
    at_stake = sum(pot.amount for pot in table.pots) + sum(seat.in_front for seat in table.seats)
    return [
        {"value": int(value / table.limits.chip), "colour": colour, "face": chip_face(value)}
        for value, colour in table.rack.chips
        if value <= at_stake
    ]
