"""Moments at which a player puts out chips, or speaks, and what they might do there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from ....cardroom.chips import Chips, rack_for
from ....cardroom.room import Room
from ....engine import Action, BettingStructure, Hand, apply, betting
from ...dealing.players import any_wager
from ...toolkit import Plan, Script, Situation
from .facts import WagerFacts, can_be_asked, open_spot
from .rulings import ChipsAndWords, read_wager
from .scenes import SCENES, SPREAD_SCENES, exactly


def _chip_values(chips: Chips, stakes: BettingStructure) -> list[int]:
    """The chips that a player might reach for, counted in the smallest."""
    values = (int(chip.value / stakes.chip) for chip in rack_for(chips, stakes).chips)
    return [value for value in values if value <= 30 * stakes.big_bet]


@lru_cache(maxsize=256)
def stakes_with_chips(
    room: Room, wanted: Callable[[ChipsAndWords], bool]
) -> list[tuple[BettingStructure, Sequence[int]]]:
    """Those of a room's stakes, and the streets, at which several chips put out against one bet can be as wanted."""
    return [
        (stakes, streets)
        for stakes in room.stakes_dealt
        for bet, streets in ((stakes.small_bet, room.game.streets[1:2]), (stakes.big_bet, room.game.streets[2:]))
        if any(map(wanted, SCENES["several-chips"](ChipsAndWords(bet, bet), _chip_values(room.chips, stakes))))
    ]


def tests_differ(put_out: ChipsAndWords) -> bool:
    return len(put_out.chips) > 1 and put_out.needs_every_chip and put_out.is_half_a_raise


def is_part_of_a_raise(put_out: ChipsAndWords) -> bool:
    return put_out.excess < put_out.bet_size and not tests_differ(put_out)


def deal_chips_and_words(
    plan: Plan,
    rng: Random,
    *,
    scenes: tuple[str, ...] = tuple(SCENES),
    wanted: Callable[[ChipsAndWords], bool] | None = None,
    bet_chance: float = 0.8,
    out_of_turn: bool = False,
) -> Iterator[Situation[WagerFacts]]:
    """Deal a round, and offer what a player might do in it. `wanted` picks stakes at which several chips can be so."""
    room = plan.room
    streets: Sequence[int] = room.game.streets[1:]
    if wanted:
        stakes, streets = rng.choice(stakes_with_chips(room, wanted))
        room = replace(room, only_stakes=stakes)
    for hand, skipped in _turns(room, rng.choice(streets), rng, bet_chance, out_of_turn):
        values = _chip_values(room.chips, hand.table.stakes)
        if skipped:
            chips = exactly(hand.round.unit + _price_before(hand, skipped), values)
            found = [ChipsAndWords(0, 0, chips)] if chips else []
        else:
            scene = SCENES[rng.choice([one for one in scenes if one in SPREAD_SCENES or not hand.table.is_spread])]
            found = list(scene(spot, values)) if (spot := open_spot(hand)) else []
        for put_out in rng.sample(found, len(found)):
            if situation := _asked_about(hand, put_out, skipped, counted=plan.level == 3):
                yield situation


def ways_to_do_it(
    ahead: Sequence[Hand], chips: Chips, rng: Random, wanted: Callable[[Situation[WagerFacts]], bool]
) -> Iterator[Situation[WagerFacts]]:
    """The next action of a hand, made in one way that the dealer has to read, if there is one that is `wanted`."""
    hand = ahead[0]
    if not ahead[1:] or not (spot := open_spot(hand)):
        return
    move, added = betting.move_made(hand, ahead[1].actions[-1])
    values = _chip_values(chips, hand.table.stakes)
    for scene in rng.sample(list(SCENES.values()), len(SCENES)):
        same_move = [
            one
            for one in scene(spot, values)
            if (read := read_wager(hand.table.rules.id, one)) and (read[0].action, read[0].to) == (move, added)
        ]
        if found := [asked for one in same_move if (asked := _asked_about(hand, one)) and wanted(asked)]:
            yield rng.choice(found)
            return


def _asked_about(
    hand: Hand, did: ChipsAndWords, skipped: int = 0, counted: bool = False
) -> Situation[WagerFacts] | None:
    facts = WagerFacts(
        seat=hand.to_act or 0,
        said=did.said,
        chips=did.chips,
        added=did.added,
        skipped=skipped,
        counted=counted and bool(did.chips),
    )
    situation = Situation(hand, facts)
    return situation if can_be_asked(situation) else None


def _price_before(hand: Hand, skipped: int) -> int:
    wagers = sum(action.verb == "wager" for action in hand.actions[-skipped:])
    return hand.round.price - wagers * hand.round.unit


def _turns(room: Room, street: int, rng: Random, bet_chance: float, out_of_turn: bool) -> Iterator[tuple[Hand, int]]:
    """Moments of one round at which a player has nothing in front, each with the turns that they jumped, if any."""
    script = Script(room, rng, fewest=4 if room.seats(4) else 2)
    script.cast(rng.choice((3, 3, 4)))
    hand = script.open_street(street)
    # For each player but the last, whether they bet or raise.
    wagers = [rng.random() < 0.3 for _ in hand.still_in[1:]]
    if bet_chance == 1 or (bet_chance and rng.random() < bet_chance):
        wagers[-1 if out_of_turn else 0] = True
    moments = [hand]
    for wagering in wagers:
        seat = hand.to_act or 0
        total = any_wager(hand, hand.player(seat), rng)
        hand = apply(hand, Action("wager", seat, total) if wagering and total else Action("call", seat))
        moments.append(hand)
    if out_of_turn:
        yield hand, rng.randint(1, min(2, len(wagers)))
    else:
        yield from ((moment, 0) for moment in rng.sample(moments, len(moments)))
