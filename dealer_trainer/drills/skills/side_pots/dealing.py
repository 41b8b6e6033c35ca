"""A betting round steered so that it ends with all-ins of chosen sizes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from ....cardroom.room import Room
from ....engine import Action, Hand, betting
from ....engine.play import apply, play
from ...dealing.players import bets_made, whole_wager
from ...toolkit import DeadEnd, Plan, Script, Situation
from .facts import CutFacts, bets_to_cut

# Whether a player calls one bet and folds to a raise, leaving less in front than the all-in, or more.
FoldedBet = Literal["", "under", "over"]


@dataclass(frozen=True)
class AllIns:
    short: int = 1
    deep: int = 2
    folder: FoldedBet = ""


def one_all_in(rng: Random, *, with_a_fold: bool = False) -> AllIns:
    folder: FoldedBet = "under" if with_a_fold or rng.random() < 0.4 else ""
    return AllIns(deep=rng.choice((2, 2, 3)), folder=folder)


def two_all_ins(rng: Random, *, deep: int) -> AllIns:
    return AllIns(short=2, deep=deep, folder=rng.choice(("", "", "", "under")))


def deal_all_ins(
    plan: Plan, rng: Random, *, scene: Callable[[Random], AllIns] = one_all_in
) -> Iterator[Situation[CutFacts]]:
    yield from bets_to_cut(round_with_all_ins(plan.room, scene(rng), rng), counted=plan.level == 3)


def round_with_all_ins(room: Room, scene: AllIns, rng: Random) -> Hand:
    """Deal a hand to the end of a round in which the short players go all-in, each for a different amount."""
    count = scene.short + scene.deep + bool(scene.folder)
    script = Script(room, rng, fewest=5 if room.seats(5) else 3)
    seats, street = script.cast(count), rng.choice(room.game.streets[:4])
    hand = script.open_street(street)
    if scene.folder:
        # The folder has to call between a bet and a raise, so sits second of those with chips. A bring-in bets last.
        start = (hand.to_act or 0) + (street == room.game.first_street)
        first, second, *rest = sorted(seats[scene.short :], key=lambda seat: (seat - start) % len(hand.players))
        seats = [*seats[: scene.short], first, *rest, second]
    unit = script.stakes.whole_bet(room.game, street)
    folders = seats[scene.short + scene.deep :]
    top = unit * min(rng.choice((2, 2, 3) if scene.folder else (1, 1, 2, 2, 3)), room.rules.raises + 1)
    sizes = {"": range(1, top), "under": range(unit, top), "over": range(1, unit)}[scene.folder]
    if len(sizes) < scene.short:
        raise DeadEnd
    stacks = list(hand.table.stacks)
    for seat, size in zip(seats, rng.sample(sizes, scene.short), strict=False):
        stacks[seat - 1] = hand.player(seat).put_in + size
    hand = play(replace(hand.table, stacks=tuple(stacks)), hand.actions)
    while hand.to_act:
        player = hand.player(hand.to_act)
        total = whole_wager(hand, player)
        # A raise waits until the player who is to fold has a whole bet in front.
        waiting = bets_made(hand) and any(
            hand.player(seat).bet < unit and not hand.player(seat).folded_on for seat in folders
        )
        if betting.must_bring_in(hand, player):
            action = Action("post", player.seat)
        elif player.seat not in seats or (player.seat in folders and hand.round.price > unit):
            action = Action("fold" if betting.to_call(hand, player) else "call", player.seat)
        elif (
            total
            and total <= top
            and player.seat in seats[scene.short :]
            and player.seat not in folders
            and not waiting
        ):
            action = Action("wager", player.seat, total)
        else:
            action = Action("call", player.seat)
        hand = apply(hand, action)
    return hand
