"""One betting round: what the seat to act owes, what it may wager, and what a wager changes."""

from typing import Literal, NamedTuple

from .games import STUD, Game
from .hand import Action, Hand, Move, Player, Round, Seats
from .rulebooks import Rulebook

DOUBLE_BET_STREET = 4

Bar = Literal["capped", "not-reopened", "too-short", "no-opponent"]
DoubleBetReason = Literal[
    "other-game", "other-street", "nobody", "no-pair", "already-big", "anyone", "own-pair", "not-own-pair"
]


class DoubleBet(NamedTuple):
    allowed: bool
    reason: DoubleBetReason
    seat: int
    open_pairs: Seats


def new_round(hand: Hand, opener: int | None) -> Round:
    game, stakes = hand.table.game, hand.table.stakes
    open_pairs: Seats = ()
    if opener and hand.street == DOUBLE_BET_STREET and game.last_street == 7:
        boards = {player.seat: hand.board(player.seat) for player in hand.still_in}
        open_pairs = tuple(seat for seat, (door, fourth) in boards.items() if door.rank == fourth.rank)
    return Round(
        price=stakes.bring_in if hand.street == game.first_street else 0,
        unit=stakes.small_bet if hand.street <= game.first_street + 1 else stakes.big_bet,
        began_heads_up=len(hand.with_chips) == 2,
        open_pairs=open_pairs,
        opener=opener,
    )


def must_bring_in(hand: Hand, player: Player) -> bool:
    return hand.street == hand.table.game.first_street and player.seat == hand.bring_in and not player.move


def price(hand: Hand) -> int:
    """The total that a player must have in this round to stay.

    With one player left to act, a bring-in that nobody paid in full is not owed.
    """
    if not hand.round.base and hand.street == hand.table.game.first_street and len(hand.with_chips) == 1:
        return max(player.bet for player in hand.players)
    return hand.round.price


def to_call(hand: Hand, player: Player) -> int:
    return min(price(hand) - player.bet, player.stack)


def move_made(hand: Hand, action: Action) -> tuple[Move, int]:
    """What a dealer calls this betting action, and the chips that it adds."""
    player = hand.players[action.seat - 1]
    if action.verb == "fold":
        return "fold", 0
    if action.verb == "wager":
        move: Move = "raise" if hand.round.base else "complete" if hand.round.price else "bet"
        return move, action.amount - player.bet
    chips = to_call(hand, player)
    return "post" if must_bring_in(hand, player) else "call" if chips else "check", chips


def has_double_bet(game: Game, rules: Rulebook) -> bool:
    """Whether an open pair can ever double the bet in this game, under this book."""
    return game is STUD and rules.open_pair != "nobody"


def double_bet(hand: Hand, seat: int) -> DoubleBet:
    """May this seat wager a big bet in what is otherwise a small-bet round?"""
    table, pairs = hand.table, hand.round.open_pairs
    reason: DoubleBetReason
    if table.game is not STUD:
        reason = "other-game"
    elif hand.street != DOUBLE_BET_STREET:
        reason = "other-street"
    elif table.rules.open_pair == "nobody":
        reason = "nobody"
    elif not pairs:
        reason = "no-pair"
    elif hand.round.unit > table.stakes.small_bet:
        reason = "already-big"
    elif table.rules.open_pair == "anyone":
        reason = "anyone"
    else:
        reason = "own-pair" if seat in pairs else "not-own-pair"
    return DoubleBet(reason in ("already-big", "anyone", "own-pair"), reason, seat, pairs)


def wager_bar(hand: Hand, player: Player) -> Bar | None:
    """Why the player may not wager; None if they may."""
    current = hand.round
    if player.bet + player.stack <= current.price:
        return "too-short"
    if current.capped:
        return "capped"
    if player.price_met is not None and not _reopened(hand, player.price_met):
        return "not-reopened"
    if deepest_opponent(hand, player) <= current.price:
        return "no-opponent"
    return None


def wager_totals(hand: Hand, player: Player) -> list[int]:
    """Every total that the player may complete, bet or raise to, ascending."""
    if wager_bar(hand, player):
        return []
    current, most = hand.round, player.bet + player.stack
    totals = {min(current.base + current.unit, most)}
    if current.open_pairs and double_bet(hand, player.seat).allowed:
        totals.add(min(current.base + hand.table.stakes.big_bet, most))
    return sorted(totals)


def deepest_opponent(hand: Hand, player: Player) -> int:
    """The most that any other player still in can put into this round."""
    return max([other.bet + other.stack for other in hand.players if other is not player and not other.folded_on])


def after_wager(hand: Hand, seat: int, total: int) -> Round:
    current, stakes = hand.round, hand.table.stakes
    step = total - current.base
    doubled = step > current.unit
    between = (doubled and step < stakes.big_bet) or (
        hand.street == hand.table.game.first_street and total < stakes.small_bet
    )
    full = 2 * step >= current.unit
    full_wagers = current.full_wagers + full
    return current._replace(
        price=total,
        base=total if full else current.base,
        unit=stakes.big_bet if doubled else current.unit,
        full_wagers=full_wagers,
        capped=full and full_wagers > hand.table.rules.raises and not uncapped(hand),
        last_wagerer=seat,
        between_sizes=current.between_sizes or between,
    )


def uncapped(hand: Hand) -> bool:
    """Whether a wager made now escapes the cap."""
    setting = hand.table.rules.uncapped
    if setting == "heads-up":
        return len(hand.with_chips) == 2
    return setting == "began-heads-up" and hand.round.began_heads_up


def next_to_act(players: tuple[Player, ...], current: Round) -> int | None:
    """The seat that acts next, or None when the round is over.

    `players` are in the order that their turns come.
    """
    able = [player for player in players if player.stack and not player.folded_on]
    if len(able) == 1:
        return able[0].seat if able[0].bet < max(player.bet for player in players) else None
    for player in able:
        if player.move is None or player.bet < current.price:
            return player.seat
    return None


def _reopened(hand: Hand, price_met: int) -> bool:
    current = hand.round
    completed = hand.street == hand.table.game.first_street and price_met < hand.table.stakes.small_bet <= current.price
    return completed or 2 * (current.price - price_met) >= current.unit
