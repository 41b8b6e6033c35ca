"""A betting round steered toward a completion, the cap, a double bet, a short all-in or a spread's raises."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from ....cardroom.room import Room
from ....engine import Action, Game, Hand, Rulebook, betting
from ....engine.double_bet import DOUBLE_BET_STREET
from ....engine.play import apply, legal_actions, play
from ...toolkit import DeadEnd, Plan, Script, Situation


@dataclass(frozen=True)
class Steering:
    """How a round is bet. With nothing set, it has up to two wagers, on any street."""

    first_round: bool = False
    last_round: bool = False
    no_wagers: bool = False
    # At spread limit, how many wagers the seat to act may face.
    spread_wagers: tuple[int, ...] = (0, 1, 1, 1, 1, 1, 2, 2)
    # To the cap and past it; perhaps heads-up, where that lifts the cap or where it does not.
    cap: Literal["", "reached", "lifted", "holds"] = ""
    # With an open pair, and which size is bet.
    double: Literal["", "small", "big"] = ""
    # With a player all-in for this part of a bet.
    short: Literal["", "under-half", "half"] = ""

    @property
    def is_about_heads_up(self) -> bool:
        return self.cap in ("lifted", "holds")

    def __call__(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        opening = _opening(plan.room, self, rng)
        if opening.table.is_spread and not self.cap:
            played = _spread_betting(opening, rng.choice(self.spread_wagers), rng)
        else:
            played = _betting(opening, self, rng, may_open_full=not plan.trap)
        moments = [hand for hand in played if has_next_bet(hand)]
        yield from (Situation(hand) for hand in rng.sample(moments, len(moments)))


def has_next_bet(hand: Hand) -> bool:
    return bool(hand.to_act) and not betting.must_bring_in(hand, hand.player(hand.to_act or 0))


def _opening(room: Room, steering: Steering, rng: Random) -> Hand:
    """Deal a hand to the start of a round that suits the steering."""
    script = Script(room, rng, fewest=4 if room.seats(4) else 2)
    seats = script.cast(_players_who_stay(room.rules, steering, rng))
    for seat in seats:
        script.give_stack(seat, script.stakes.big_bet * (room.rules.raises + rng.randint(24, 60)))
    if steering.double:
        script.show(seats[0], script.deck.of_ranks([rng.randint(2, 14)] * 2))
    street = _street(room.game, steering, rng)
    script.fold_the_rest(before=street)
    hand = script.play(lambda hand: hand.street == street and hand.to_act)
    return _with_a_short_stack(hand, steering.short == "half", rng) if steering.short else hand


def _players_who_stay(rules: Rulebook, steering: Steering, rng: Random) -> int:
    if steering.cap == "lifted":
        return 2 if rules.uncapped == "began-heads-up" or rng.random() < 0.5 else 3
    if steering.cap == "holds":
        return 2 if rules.uncapped == "never" and rng.random() < 0.5 else 3
    return rng.choice((3, 3, 4))


def _street(game: Game, steering: Steering, rng: Random) -> int:
    if steering.last_round:
        return game.last_street
    if steering.short:
        streets = game.streets[2:]
    elif steering.cap:
        streets = game.streets[1:]
    else:
        # As many small-bet rounds as big, so that neither limit is worth guessing.
        streets = rng.choice((game.streets[:2], game.streets[2:]))
    if steering.first_round:
        return game.first_street
    return DOUBLE_BET_STREET if steering.double else rng.choice(streets)


def _with_a_short_stack(hand: Hand, half_or_more: bool, rng: Random) -> Hand:
    """Replay the hand with the second to act so short that their wager, or their raise, is a part of a bet."""
    unit = hand.round.unit
    parts = range((unit + 1) // 2, unit) if half_or_more else range(1, (unit + 1) // 2)
    if not parts:
        raise DeadEnd
    short = [player for player in hand.clockwise_from(hand.to_act or 0) if not player.folded_on][1]
    stacks = list(hand.table.stacks)
    stacks[short.seat - 1] = short.put_in + rng.choice((0, unit)) + rng.choice(parts)
    return play(replace(hand.table, stacks=tuple(stacks)), hand.actions)


def _betting(hand: Hand, steering: Steering, rng: Random, *, may_open_full: bool) -> Iterator[Hand]:
    """Each moment of a steered round."""
    rules = hand.table.rules
    most = 0 if steering.no_wagers else rules.raises + 3 if steering.cap else 2
    # How many wagers are made before a third player leaves.
    if steering.cap == "holds" and rules.uncapped == "heads-up":
        leave_at = rules.raises + 1
    else:
        leave_at = rng.randint(1, max(rules.raises - 1, 1))
    while hand.to_act:
        yield hand
        player = hand.player(hand.to_act)
        made = hand.round.full_wagers
        wagers = [action for action in legal_actions(hand) if action.verb == "wager"]
        if hand.table.is_spread:
            rng.shuffle(wagers)
        stay = Action("post" if betting.must_bring_in(hand, player) else "call", player.seat)
        three_left = len(hand.with_chips) > 2 and stay.verb == "call"
        first_turn = hand.street == hand.table.game.first_street and not player.move
        if three_left and (
            (steering.is_about_heads_up and made >= leave_at)
            or (first_turn and len(hand.with_chips) > rng.randint(3, 4))
        ):
            action = Action("fold", player.seat)
        elif steering.short:
            short = min(hand.still_in, key=lambda other: other.stack + other.bet)
            action = wagers[0] if wagers and (player is short or (not made and short.stack > hand.round.unit)) else stay
        elif wagers and stay.verb == "post" and may_open_full and rng.random() < 0.2:
            action = wagers[0]
        elif wagers and made < most and stay.verb == "call" and (steering.cap or rng.random() < 0.6):
            action = wagers[-1] if steering.double == "big" else wagers[0]
        else:
            action = stay
        hand = apply(hand, action)


def _spread_betting(hand: Hand, wagers: int, rng: Random) -> Iterator[Hand]:
    """The moments of a round at spread limit that come after this many wagers. A bring-in opens for more, if any."""
    while hand.to_act:
        if hand.round.full_wagers == wagers:
            yield hand
        player = hand.player(hand.to_act)
        totals = betting.wager_totals(hand, player)
        must_bring_in = betting.must_bring_in(hand, player)
        if totals and hand.round.full_wagers < wagers and (must_bring_in or rng.random() < 0.7):
            # Before the last wager it is a small one, since a maximum leaves every later raise only one size.
            is_last = hand.round.full_wagers + 1 == wagers
            action = Action("wager", player.seat, rng.choice(totals if is_last else totals[: (len(totals) + 1) // 2]))
        else:
            action = Action("post" if must_bring_in else "call", player.seat)
        hand = apply(hand, action)
