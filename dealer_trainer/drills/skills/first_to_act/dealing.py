"""Dealing to the start of a later round, with the boards stacked."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from ....engine import Cards, Category, board_value, high_value
from ...toolkit import DeadEnd, Plan, Script, Situation
from .boards import Board, Boards

# From the boards to deal and how many players stay, to their boards, best first.
Stacking = Callable[[Boards, int], list[Board]]


def deal_boards(
    plan: Plan,
    rng: Random,
    *,
    stacking: Stacking = Boards.plain,
    from_street: int = 4,
    best_first: bool = False,
    best_all_in: bool = False,
) -> Iterator[Situation]:
    """Deal to a street's first turn. With `best_first`, the first board sits nearer the dealer's left than the next."""
    room = plan.room
    script = Script(room, rng, fewest=3 if room.seats(3) else 2)
    street = rng.choice([street for street in room.game.streets if street >= from_street])
    boards = Boards(script.deck, rng, min(street, 6) - room.game.upcards.start, room.game.opens == "low")
    count = min(rng.choice((3, 3, 4, 4, 5, 6) if street < 6 else (3, 3, 4, 4, 5)), len(script.seats))
    shown = stacking(boards, count)
    seats = script.cast(len(shown))
    if best_first:
        seats[:2] = sorted(seats[:2])
    if best_all_in:
        # The worst board sits next to the best, so that clockwise and second best differ.
        seats[1:] = sorted(seats[1:], key=lambda seat: (seats[0] - seat) % len(script.seats))
        script.all_in_by(seats[0], street - 1)
    elif plan.level > 1 and len(seats) > 3 and rng.random() < 0.25:
        # So that an all-in at the table does not give the answer away.
        script.all_in_by(seats[-1], street - 1)
    for seat, board in zip(seats, shown, strict=True):
        script.show(seat, board)
    yield Situation(script.open_street(street))


def with_decoy(pattern: Callable[[Boards], Sequence[Board]]) -> Stacking:
    """The best board and its decoy, dealt to a pattern, and worse boards for the rest."""

    def stacking(boards: Boards, count: int) -> list[Board]:
        best, decoy = pattern(boards)
        return [best, decoy, *boards.worse_than(best, count - 2)]

    return stacking


def any_boards(boards: Boards, count: int) -> list[Board]:
    dealt = [boards.any() for _ in range(count)]
    return sorted(dealt, key=lambda board: board_value(board, boards.low), reverse=not boards.low)


def worst_card_newest(boards: Boards, count: int) -> list[Board]:
    plain = boards.plain(count)
    plain[0].sort(key=lambda card: card.order(boards.low), reverse=not boards.low)
    return plain


def deal_with_common_card(plan: Plan, rng: Random) -> Iterator[Situation]:
    """Deal the boards, then pick a common card that changes which is best."""
    script = Script(plan.room, rng, fewest=8)
    low = plan.room.game.opens == "low"
    seats, boards = script.cast(8), Boards(script.deck, rng, 4, low)
    shown = [boards.unpaired() for _ in seats]
    for seat, board in zip(seats, shown, strict=True):
        script.show(seat, board)
    if rng.random() < 0.4:
        script.fold_on(seats[-1], 6)
        shown.pop()

    def best(common: Cards) -> Board:
        return (min if low else max)(shown, key=lambda board: board_value([*board, *common], low))

    best_alone = best(())
    script.common = script.deck.draw(
        lambda card: (
            best((card,)) is not best_alone
            and all(high_value([*board, card]).category <= Category.PAIR for board in shown)
        )
    )
    hand = script.play(lambda hand: hand.street == 7 and hand.to_act)
    if not hand.common:
        raise DeadEnd
    yield Situation(hand)
