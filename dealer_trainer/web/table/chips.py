"""The filters with which templates draw chips, on screen and on paper."""

from collections.abc import Callable

from ...drills.view import TableView
from ...drills.words.chips import chip_face, stacks_in_words
from ...i18n import Translator


def chip_filters(translator: Callable[[], Translator]) -> dict[str, Callable[..., object]]:
    return {
        "chip_face": chip_face,
        "stacks_in_words": lambda stacks: stacks_in_words(stacks, translator()),
        "rack_data": _rack_data,
    }


def _rack_data(table: TableView) -> list[dict[str, object]]:
    """The chips that the pots and bets on a table could be made of, for the scripts that move them."""
    at_stake = sum(pot.amount for pot in table.pots) + sum(seat.in_front for seat in table.seats)
    return [
        {"value": int(value / table.limits.chip), "colour": colour, "face": chip_face(value)}
        for value, colour in table.rack.chips
        if value <= at_stake
    ]
