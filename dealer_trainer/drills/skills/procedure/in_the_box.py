"""Procedure in the box: the few points that a hand is marked on, and those that a slip is charged to."""

from random import Random

from ....cardroom.books import book_of
from ....engine import Hand
from ...cues import BurnsCard, Cue, GoesWrong, PlayerThinks, Slip
from ...table.frames import antes_out
from ...toolkit import HandSoFar, Situation
from .antes import BRING_THEM_IN, Antes
from .awarding import ShowdownOrder
from .order_of_deal import BetweenStreets
from .point import DealerStep, Order, PointFacts
from .points import PROCEDURE_POINTS

# How likely the last player to act in a round is to take their time.
THINKS = 0.25
# Every hand has antes, so only this share is offered, or a missing one would crowd out the other errors.
FORGETS_THE_ANTE = 0.4

_ANTES = PROCEDURE_POINTS[Antes.id]
_BETWEEN_STREETS = PROCEDURE_POINTS[BetweenStreets.id]
_SHOWDOWN = PROCEDURE_POINTS[ShowdownOrder.id]


def marked_at(hand: Hand, so_far: HandSoFar) -> Situation[PointFacts] | None:
    """The burn or wait that is marked at this moment, if any. More than one of each would make a mark too cheap."""
    kind = "wait" if hand.to_act else "burn"
    is_due = so_far.rng.random() < THINKS if hand.to_act else hand.table.rules.burns
    if so_far.asked[kind] or not is_due or not (situation := _BETWEEN_STREETS.situation(hand, so_far.rng)):
        return None
    so_far.asked[kind] += 1
    return situation


def missing_ante(hand: Hand, rng: Random) -> Situation[PointFacts] | None:
    return _ANTES.situation(hand, rng) if not hand.actions and rng.random() < FORGETS_THE_ANTE else None


def cue(situation: Situation[PointFacts]) -> Cue:
    hand, facts = situation.hand, situation.facts
    if facts.topic == _ANTES.id:
        shown = antes_out(hand, missing=(facts.seat,))
        return GoesWrong((facts.seat,), (shown,), BRING_THEM_IN, on_the_deal=True, is_timed=False, needs_ruling=False)
    if facts.topic != _BETWEEN_STREETS.id:
        return Cue()
    mistakes = _BETWEEN_STREETS.mistakes(situation)
    if hand.to_act:
        return PlayerThinks(mistakes["dealt-too-early"])
    return BurnsCard(mistakes["burn-forgotten"]) if hand.table.rules.burns else Cue()


def slip_at(hand: Hand, slip: Slip, rng: Random) -> tuple[Situation[PointFacts], DealerStep | Order] | None:
    rules = hand.table.rules
    if slip == "main-pot-first":
        situation = _SHOWDOWN.situation(hand, rng)
    elif (
        slip == "false-stop"
        or not _BETWEEN_STREETS.is_covered_by(rules)
        or (slip == "bets-in-too-early" and "bets-left-in-front" not in book_of(rules).procedure)
    ):
        return None
    else:
        situation = Situation(hand, PointFacts(topic=_BETWEEN_STREETS.id, choices=_BETWEEN_STREETS.choices(hand, rng)))
    trap = "dealt-too-early" if slip == "bets-in-too-early" else slip
    given = situation and PROCEDURE_POINTS[situation.facts.topic].mistakes(situation).get(trap)
    return (situation, given) if situation and given else None
