"""Fourth-street boards that are paired or look it, and the small betting on them."""

from collections.abc import Callable, Iterator
from random import Random

from ....engine import ACE, Action, Card, Cards, Hand, apply, betting
from ...toolkit import Deck, Plan, Script, Situation

# From the deck and each player's plain board, to the card that takes the place of the first player's second upcard.
FourthCard = Callable[[Deck, list[list[Card]]], Card]


def pairing(deck: Deck, boards: list[list[Card]]) -> Card:
    return deck.of_rank(boards[0][0].rank)


def nearly_pairing(deck: Deck, boards: list[list[Card]]) -> Card:
    door = boards[0][0]
    return deck.draw(lambda card: card.rank != door.rank and looks_paired([door, card]))


def matching_another(deck: Deck, boards: list[list[Card]]) -> Card:
    return deck.of_rank(boards[1][1].rank)


def deal_fourth_street(
    plan: Plan,
    rng: Random,
    *,
    fourth_card: FourthCard = pairing,
    may_be_all_in: bool = False,
    after_a_bet: bool = False,
) -> Iterator[Situation]:
    """Deal fourth street, and offer its moments. Every board is plain where there is no trap and the answer is no."""
    script = Script(plan.room, rng, fewest=3 if plan.room.seats(3) else 2)
    seats = script.cast(rng.choice((3, 3, 4, 4, 5)))
    ranks = rng.sample(range(2, ACE + 1), 13)
    boards = [_plain_board(script.deck, ranks) for _ in seats]
    if plan.trap or plan.outcome:
        boards[0][1] = fourth_card(script.deck, boards)
    for seat, board in zip(seats, boards, strict=True):
        script.show(seat, board)
    if may_be_all_in and len(seats) > 2 and rng.random() < 0.3:
        script.all_in_by(seats[0], 3)
    moments = list(_small_betting(script.open_street(4), rng))
    facing_a_bet = after_a_bet or _asks_about_a_raise(plan, rng)
    fitting = [hand for hand in moments if bool(hand.round.base) == facing_a_bet]
    yield from (Situation(hand) for hand in rng.sample(fitting, len(fitting)))


def _asks_about_a_raise(plan: Plan, rng: Random) -> bool:
    """Draw whether to ask about a raise rather than a bet.

    It comes as often for yes as for no, so that "bet" or "raise" in the prompt gives nothing away.
    """
    rules = plan.room.rules
    if not plan.trap or not rules.raises:
        return False
    return rules.open_pair == "pair" or rng.random() < (0.2 if plan.outcome else 0.5)


def looks_paired(board: Cards | list[Card]) -> bool:
    door, fourth = board
    return door.suit == fourth.suit or abs(door.rank - fourth.rank) in (1, ACE - 2)


def could_double(hand: Hand) -> bool:
    """Whether the seat to act may wager and has the chips, and nobody has yet wagered big."""
    if not hand.to_act or hand.round.unit == hand.table.stakes.big_bet:
        return False
    player = hand.player(hand.to_act)
    enough = player.bet + player.stack >= hand.round.base + hand.table.stakes.big_bet
    return enough and not betting.wager_bar(hand, player)


def _plain_board(deck: Deck, unused_ranks: list[int]) -> list[Card]:
    """Deal a board whose two cards are like no other at the table, nor each other."""
    door = deck.of_rank(unused_ranks.pop())
    fourth = deck.draw(lambda card: card.rank in unused_ranks and not looks_paired([door, card]))
    unused_ranks.remove(fourth.rank)
    return [door, fourth]


def _small_betting(hand: Hand, rng: Random) -> Iterator[Hand]:
    """Play checks, one small bet and calls, and yield each moment that can be asked about."""
    stakes = hand.table.stakes
    while hand.to_act:
        player = hand.player(hand.to_act)
        totals = betting.wager_totals(hand, player)
        if could_double(hand):
            yield hand
        bets = totals[:1] == [stakes.small_bet] and rng.random() < 0.4
        hand = apply(hand, Action("wager", player.seat, stakes.small_bet) if bets else Action("call", player.seat))
