"""Whose cards are turned down as each pot is pushed."""

from ...engine.hand import Seats
from ...engine.showdown import Award


def losers(paid: list[Award], index: int) -> Seats:
    """The hands to turn down before a pot is pushed: those that win nothing from it, nor from one still to come."""

    def has_lost_by(seat: int, place: int) -> bool:
        return (
            place < len(paid)
            and seat in paid[place].pot.eligible
            and not any(one.won[seat - 1] for one in paid[: place + 1])
        )

    return tuple(
        seat for seat in paid[index].pot.eligible if has_lost_by(seat, index) and not has_lost_by(seat, index + 1)
    )
