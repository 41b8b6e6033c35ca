"""The ways in which a simulated player puts out chips, or speaks, that a dealer has to read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from .rulings import ChipsAndWords

# More than this, and nobody would throw them in one motion.
MOST_CHIPS = 12

# From a player who has done nothing yet, and the chip values in play, ascending: everything of one kind they might do.
Scene = Callable[[ChipsAndWords, Sequence[int]], Iterator[ChipsAndWords]]


def exactly(total: int, values: Sequence[int]) -> tuple[int, ...]:
    """An amount in chips of one value, as few as can be. Empty if that takes too many."""
    value = max((value for value in values if not total % value), default=0)
    return (value,) * (total // value) if value and total // value <= MOST_CHIPS else ()


def _one_chip_over(total: int, values: Sequence[int]) -> Sequence[tuple[int, ...]]:
    return [(value,) for value in values if value > total][:1]


def _big_chip(spot: ChipsAndWords, values: Sequence[int]) -> Iterator[ChipsAndWords]:
    for over in (spot.facing or spot.bet_size, spot.facing + spot.bet_size):
        yield from (replace(spot, chips=chip) for chip in _one_chip_over(over, values))


def _several_chips(spot: ChipsAndWords, values: Sequence[int]) -> Iterator[ChipsAndWords]:
    for value in (value for value in values if value <= spot.facing == spot.bet_size):
        counts = range(spot.facing // value + 1, min(-(-2 * spot.facing // value), MOST_CHIPS) + 1)
        yield from (replace(spot, chips=(value,) * count) for count in counts)


def _string_raise(spot: ChipsAndWords, values: Sequence[int]) -> Iterator[ChipsAndWords]:
    bet = exactly(spot.bet_size, values)
    if bet and spot.facing and (count := spot.facing // bet[0]) + len(bet) <= MOST_CHIPS + 4:
        yield replace(spot, chips=bet[:1] * count, added=bet)


def _words_and_chips(spot: ChipsAndWords, values: Sequence[int]) -> Iterator[ChipsAndWords]:
    if not spot.facing:
        return
    if spot.least:
        for said, over in (("fold", spot.facing - 1), ("call", spot.facing), ("raise", spot.facing + spot.bet_size)):
            yield from (replace(spot, said=said, chips=chip) for chip in _one_chip_over(over, values))
        return
    call, full = (exactly(total, values) for total in (spot.facing, spot.facing + spot.bet_size))
    for said, motions in (
        ("fold", [call]),
        ("call", [full, *_one_chip_over(spot.facing, values)]),
        ("raise", [call, *_one_chip_over(spot.facing + spot.bet_size, values)]),
    ):
        yield from (replace(spot, said=said, chips=chips) for chips in motions if chips)


def _wrong_word(spot: ChipsAndWords, values: Sequence[int]) -> Iterator[ChipsAndWords]:
    if spot.facing:
        yield replace(spot, said="check")
    else:
        yield replace(spot, said="call")
        yield replace(spot, said="raise", chips=exactly(2 * spot.bet_size, values))


def _short_bet(spot: ChipsAndWords, values: Sequence[int]) -> Iterator[ChipsAndWords]:
    totals = () if spot.facing else {spot.bet_size // 2, spot.bet_size * 3 // 4} - {0}
    yield from (replace(spot, chips=chips) for total in sorted(totals) if (chips := exactly(total, values)))


SCENES: Mapping[str, Scene] = {
    "big-chip": _big_chip,
    "several-chips": _several_chips,
    "string-raise": _string_raise,
    "words-and-chips": _words_and_chips,
    "wrong-word": _wrong_word,
    "short-bet": _short_bet,
}
SPREAD_SCENES = ("big-chip", "words-and-chips")
