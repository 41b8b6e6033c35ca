"""Reading the hands and awarding each pot."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from .cards import Card, Cards
from .games import Side
from .hand import Hand, Seats
from .pots import Pot, pots
from .ranking import Reader, Value, high_value, low_value, playing_fives, qualifies
from .rulebooks import Rulebook

READERS: Mapping[Side, Reader] = {"high": high_value, "low": low_value}

# Puts tied winners in the order in which they get leftover chips.
OddChipOrder = Callable[[Hand, Side, Seats], Seats]


class Share(NamedTuple):
    side: Side
    amount: int
    winners: Seats
    # Winners who get one of the chips left over from an equal split.
    odd_chips: Seats

    def paid_to(self, seat: int) -> int:
        return self.amount // len(self.winners) + (seat in self.odd_chips) if seat in self.winners else 0


class Award(NamedTuple):
    pot: Pot
    high: Seats
    low: Seats
    shares: tuple[Share, ...]
    won: tuple[int, ...]


def contenders(hand: Hand, pot: Pot) -> Seats:
    """The seats that still claim a pot. A muck gives it up, unless nobody else is left to take it."""
    unmucked = tuple(seat for seat in pot.eligible if seat not in hand.mucks)
    return unmucked or (max(pot.eligible, key=hand.mucks.index),)


def finished(hand: Hand) -> bool:
    """Whether every pot can be awarded."""
    if not hand.betting_over:
        return False
    contested = {seat for pot in pots(hand) if len(seats := contenders(hand, pot)) > 1 for seat in seats}
    return not contested or (
        hand.street == hand.table.game.last_street and all(None not in hand.player(seat).cards for seat in contested)
    )


def readable(hand: Hand) -> bool:
    """Whether two or more hands have reached the showdown, every one of them known and none mucked."""
    still_in = hand.still_in
    at_the_end = hand.street == hand.table.game.last_street and hand.betting_over
    return at_the_end and len(still_in) > 1 and not hand.mucks and all(None not in player.cards for player in still_in)


def readings(hand: Hand, side: Side, seats: Seats) -> dict[int, Value]:
    """Each seat's hand for one side. A low that does not qualify is left out."""
    game = hand.table.game
    if side not in game.sides:
        return {}
    values = {seat: READERS[side](hand.showdown_cards(seat)) for seat in seats}
    return {seat: value for seat, value in values.items() if side == "high" or qualifies(value, game.qualifier)}


def winners(values: Mapping[int, Value], side: Side, among: Seats) -> Seats:
    seats = [seat for seat in among if seat in values]
    best = (max if side == "high" else min)((values[seat] for seat in seats), default=None)
    return tuple(seat for seat in seats if values[seat] == best)


def odd_chip_card(rules: Rulebook, side: Side, own: Cards, common: Card | None, ace_low: bool) -> Card:
    """The card with which a tied winner claims a leftover chip. The common card is nobody's own."""
    if rules.odd_chip == "five-cards":
        fives = playing_fives((*own, common) if common else own, READERS[side])
        own = tuple(card for card in own if any(card in five for five in fives))
    return (min if lowest_card_claims(rules, side) else max)(own, key=lambda card: card.order(ace_low))


def lowest_card_claims(rules: Rulebook, side: Side) -> bool:
    return side == "low" and rules.odd_chip == "all-cards"


def odd_chip_order(hand: Hand, side: Side, seats: Seats, *, flip_ace: bool = False) -> Seats:
    rules, ace_low = hand.table.rules, (side == "low") != flip_ace

    def claim(seat: int) -> tuple[int, int]:
        return odd_chip_card(rules, side, hand.own_cards(seat), hand.common, ace_low).order(ace_low)

    return tuple(sorted(seats, key=claim, reverse=not lowest_card_claims(rules, side)))


def share(hand: Hand, side: Side, amount: int, seats: Seats, order: OddChipOrder = odd_chip_order) -> Share:
    left_over = amount % len(seats)
    return Share(side, amount, seats, order(hand, side, seats)[:left_over] if left_over else ())


def halves(hand: Hand, amount: int, high: Seats, low: Seats, order: OddChipOrder) -> tuple[Share, Share]:
    """Split an amount into its high and low shares. The odd chip goes to the high half."""
    return share(hand, "high", amount - amount // 2, high, order), share(hand, "low", amount // 2, low, order)


def divide(hand: Hand, pot: Pot, high: Seats, low: Seats, order: OddChipOrder = odd_chip_order) -> Award:
    """Pay a pot to these winners. The same winners both ways share it in one piece."""
    if high and low and high != low:
        return pay(hand, pot, high, low, halves(hand, pot.amount, high, low, order))
    return pay(hand, pot, high, low, (share(hand, "high" if high else "low", pot.amount, high or low, order),))


def pay(hand: Hand, pot: Pot, high: Seats, low: Seats, shares: tuple[Share, ...]) -> Award:
    won = tuple(sum(part.paid_to(player.seat) for part in shares) for player in hand.players)
    return Award(pot, high, low, shares, won)


def awards(hand: Hand) -> list[Award]:
    """Award every pot, main pot first. Each is decided on its own, among its own contenders."""
    contests = [(pot, contenders(hand, pot)) for pot in pots(hand)]
    shown = tuple({seat for _, seats in contests if len(seats) > 1 for seat in seats})
    highs, lows = readings(hand, "high", shown), readings(hand, "low", shown)
    unread = hand.table.game.sides[0]
    return [
        divide(hand, pot, winners(highs, "high", seats), winners(lows, "low", seats))
        if len(seats) > 1
        else divide(hand, pot, seats if unread == "high" else (), seats if unread == "low" else ())
        for pot, seats in contests
    ]


def is_divided(paid: list[Award]) -> bool:
    """Whether there is more to push than one pot to one player."""
    return sum(bool(won) for award in paid for won in award.won) > 1


def winnings(paid: list[Award]) -> list[int]:
    """What each seat wins from all these pots, from seat 1."""
    return [sum(won) for won in zip(*(award.won for award in paid), strict=True)]


def final_stacks(hand: Hand) -> tuple[int, ...]:
    return tuple(player.stack + won for player, won in zip(hand.players, winnings(awards(hand)), strict=True))


def showing_order(hand: Hand) -> Seats | None:
    """The seats in the order that they show their hands.

    None when every hand is turned up at once, as a tournament does with a player all-in.
    """
    if hand.table.rules.tournament and any(player.all_in for player in hand.players):
        return None
    first = hand.round.last_wagerer or hand.round.opener or 1
    clockwise = [player for player in hand.clockwise_from(first) if not player.folded_on]
    # Side-pot players first: those in the last pot have put in the most.
    return tuple(player.seat for player in sorted(clockwise, key=lambda player: -player.put_in))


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
