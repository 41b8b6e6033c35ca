"""Hands that give an incident, or a wrong wager, its chance."""

from collections.abc import Iterator
from itertools import takewhile
from random import Random

from ....cardroom.room import Room
from ....engine import Hand, Stakes, betting
from ...answers.choice import DealerAction
from ...cues import LET_THROUGH
from ...dealing.holdings import Holdings
from ...toolkit import Plan, Script, Situation
from .drawing import EXPOSED_ON_THE_DEAL
from .facts import WAGER, Fault, MistakeFacts
from .incidents import INCIDENTS, why_no_incidents
from .sizes import at_a_spread, at_fixed_limit

_ON_THE_FIRST_DEAL = (
    *EXPOSED_ON_THE_DEAL,
    "three-cards-down",
    "player-away",
    "wrong-bring-in",
    "wrong-bring-in-called",
)


def deal_mistake(plan: Plan, rng: Random) -> Iterator[Situation[MistakeFacts]]:
    """Deal an incident; or with no trap to meet, now and then a wager that is right or out of turn."""
    if not plan.trap and (rng.random() < 0.3 or why_no_incidents(plan.room)):
        return deal_wager(plan, rng, fault=rng.choice(("turn", None)))
    return deal_incident(plan, rng)


def deal_wager(plan: Plan, rng: Random, *, fault: Fault | None, through: int = 0) -> Iterator[Situation[MistakeFacts]]:
    """Deal a wager to be checked, on a street up to this one or to one drawn at random."""
    # Rooms differ on most of a spread's first round.
    last_street = rng.randint(4, 7) if plan.room.at(Stakes) is None else through or rng.randint(3, 5)
    moments = _moments(plan.room, rng, WAGER, last_street)
    yield from filter(None, (wager_situation(hand, rng, fault) for hand in moments))


def deal_incident(plan: Plan, rng: Random, *, books_differ: bool = False) -> Iterator[Situation[MistakeFacts]]:
    book = plan.room.rules.id
    names = [
        name
        for name, incident in INCIDENTS.items()
        if book in incident.rulings
        and bool(incident.other_books_rulings(book)) == books_differ
        and (name != "calls-when-beaten" or plan.room.game.is_seven_card_high)
    ]
    name = rng.choice(names)
    incident = INCIDENTS[name]
    rulings = incident.choices(book)
    for hand in _moments(plan.room, rng, name, 3 if name in _ON_THE_FIRST_DEAL else 7):
        if seats := [player.seat for player in hand.still_in if incident.can_happen_to(hand, player)]:
            seat = rng.choice(seats)
            choices = tuple(rng.sample(rulings, len(rulings)))
            yield Situation(hand, MistakeFacts(incident=name, seat=seat, choices=choices))


def wager_situation(
    hand: Hand, rng: Random, fault: str | None, total: int | None = None
) -> Situation[MistakeFacts] | None:
    """A wager about to be made: out of "turn", of the wrong "size", or with no fault."""
    if not hand.to_act or not (totals := betting.wager_totals(hand, actor := hand.player(hand.to_act))):
        return None
    in_turn = hand.with_chips_from(actor.seat)
    # No book that we have read rules on a bet out of turn heads-up.
    if fault == "turn" and len(in_turn) < 3:
        return None
    seat = in_turn[1] if fault == "turn" else actor
    choose = at_a_spread if hand.table.is_spread else at_fixed_limit
    if not (offered := choose(hand, totals, total if total in totals else None, fault == "size", rng)):
        return None
    total, sizes = offered
    out_of_turn_twice = fault == "turn" and (
        seat.seat == hand.round.last_wagerer or total not in betting.wager_totals(hand, seat)
    )
    if total > seat.bet + seat.stack or out_of_turn_twice:
        return None
    # So that the choices give nothing away, they always name the seat before, and two sizes besides the one wagered.
    before = actor if fault == "turn" else in_turn[-1]
    stops = (DealerAction("turn", before.seat), *(DealerAction("size", size) for size in sizes))
    return Situation(hand, MistakeFacts(incident=WAGER, seat=seat.seat, amount=total, choices=(LET_THROUGH, *stops)))


def _moments(room: Room, rng: Random, name: str, through: int) -> list[Hand]:
    """The moments of a hand that gives this incident its chance, up to a street, in random order."""
    script = Script(room, rng, fewest=4 if room.seats(4) else 3)
    seats = script.cast(2 if name in ("river-up-heads-up", "calls-when-beaten") else 3)
    if name == "river-up-all-in":
        script.all_in_by(seats[0], 5)
    elif name == "calls-when-beaten":
        script.show(seats[0], script.deck.of_ranks([rng.randint(2, 14)] * 3))
        script.give(seats[1], Holdings(script.deck, rng, room.game).beaten())
    script.fold_the_rest(before=5)
    moments = list(takewhile(lambda hand: hand.street <= through, script.moments()))
    return rng.sample(moments, len(moments))
