"""One betting round: what the seat to act owes, what it may wager, and what a wager changes."""

from typing import Literal

from msgspec import structs

from .hand import Action, Hand, Move, Player, Round

Bar = Literal["capped", "not-reopened", "too-short", "no-opponent"]


def new_round(hand: Hand, opener: int | None) -> Round:
    return hand.table.stakes.open_round(hand, Round(began_heads_up=len(hand.with_chips) == 2, opener=opener))


def must_bring_in(hand: Hand, player: Player) -> bool:
    return hand.street == hand.table.game.first_street and player.seat == hand.bring_in and not player.move


def price(hand: Hand) -> int:
    """The total that a player must have in this round to stay.

    With one player left to act, a bring-in that nobody paid in full is not owed.
    """
    if hand.street == hand.table.game.first_street and len(hand.with_chips) == 1:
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
        return hand.table.stakes.wager_name(hand), action.amount - player.bet
    chips = to_call(hand, player)
    return "post" if must_bring_in(hand, player) else "call" if chips else "check", chips


def after_move(hand: Hand, action: Action, current: Round) -> Player:
    """The player who made a betting action, as it leaves them. `current` is the round as it leaves that."""
    move, chips = move_made(hand, action)
    was = hand.players[action.seat - 1]
    stack = was.stack - chips
    folded_on = hand.street if move == "fold" else None
    return Player(was.seat, stack, was.put_in + chips, was.cards, folded_on, was.bet + chips, move, current.price)


def wager_bar(hand: Hand, player: Player) -> Bar | None:
    """Why the player may not wager; None if they may."""
    current = hand.round
    if player.bet + player.stack <= current.price:
        return "too-short"
    if current.capped:
        return "capped"
    if player.price_met is not None and not hand.table.stakes.reopens(hand, player.price_met):
        return "not-reopened"
    if deepest_opponent(hand, player) <= current.price:
        return "no-opponent"
    return None


def wager_totals(hand: Hand, player: Player) -> list[int]:
    """Every total that the player may complete, bet or raise to, ascending."""
    if wager_bar(hand, player):
        return []
    most = player.bet + player.stack
    return sorted({min(total, most) for total in hand.table.stakes.wager_totals(hand, player)})


def deepest_opponent(hand: Hand, player: Player) -> int:
    """The most that any other player still in can put into this round."""
    return max([other.bet + other.stack for other in hand.players if other is not player and not other.folded_on])


def after_wager(hand: Hand, seat: int, total: int) -> Round:
    after = hand.table.stakes.after_wager(hand, total)
    return structs.replace(after, price=total, capped=_caps(hand, after), last_wagerer=seat)


def after_call(hand: Hand) -> Round:
    """The round as the bring-in, or a call, leaves it."""
    after = hand.table.stakes.after_call(hand)
    return after if after is hand.round else structs.replace(after, capped=_caps(hand, after))


def _caps(hand: Hand, after: Round) -> bool:
    counted = after.full_wagers > hand.round.full_wagers
    return counted and after.full_wagers > hand.table.rules.raises and not uncapped(hand)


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
