"""Dealing a whole hand for the box. Its steps are ordinary questions of the ordinary skills."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from ...cardroom.room import USUAL_ROOM, Room
from ...engine import Hand, history
from ...engine.showdown import readable
from ...errors import Refusal
from ...i18n import N_
from ..dealing.deck import DeadEnd
from ..dealing.script import Script
from ..in_front import before_bets_come_in, bets_to_tap
from ..question import Question, met
from .decisions import Decision, chances_of_errors, chances_of_oddities, decisions_in, some_of
from .turn import Timeline

HAND_KINDS = {
    "any": N_("An ordinary hand"),
    "showdown": N_("To a showdown"),
    "all-in": N_("With a side pot"),
    "short-deck": N_("With too few cards"),
}
MOST_DEALS = 100
# How many errors a hand has, and as often how many legal oddities: about one, and none in a quarter of hands.
SURPRISES = (0, 1, 1, 2)
# After this many deals, a hand with fewer errors or oddities than were wanted will do.
PATIENCE = 40


@dataclass(frozen=True)
class WholeHand:
    hand: Hand
    steps: tuple[Question, ...]
    # None for a hand that was played, not dealt here.
    hand_kind: str | None = None


@dataclass(frozen=True)
class Surprises:
    """How many errors and legal oddities a hand is to have."""

    errors: int = 0
    oddities: int = 0


def surprises(rng: Random) -> Iterator[Surprises]:
    """Yield the surprises for hand after hand. Every four hold the same number, so a few are never all clean."""
    while True:
        yield from map(Surprises, rng.sample(SURPRISES, len(SURPRISES)), rng.sample(SURPRISES, len(SURPRISES)))


def surprises_in(timeline: Timeline) -> Surprises:
    """How many a hand has, so that its equivalent for another trainee has as many."""
    watched = [stretch for stretch in timeline.stretches if stretch.watch]
    errors = sum(bool(stretch.error) for stretch in watched)
    return Surprises(errors, len(watched) - errors)


def anywhere(question: Question) -> bool:
    return True


def after_the_antes(question: Question) -> bool:
    """Allows an error only where it is seen in a hand that opens with its cards out."""
    return bool(question.hand and question.hand.street)


def after_the_first_round(question: Question) -> bool:
    """Allows an error only once a round has gone as it should."""
    return bool(question.hand and question.hand.street > question.room.game.first_street)


def deal_hand(
    room: Room,
    hand_kind: str,
    rng: Random,
    wanted: Surprises | None = None,
    allows: Callable[[Question], bool] = anywhere,
) -> WholeHand:
    """Deal a hand with no unsettled point in it. No error or oddity is laid over it unless `allows` passes that."""
    if hand_kind == "short-deck" and not room.can_deal_common_card():
        raise Refusal(N_("A short deck needs a seven-card game and a table of eight."))
    if hand_kind == "all-in" and not room.seats(3):
        raise Refusal(N_("A side pot needs at least three players."))
    wanted = wanted or next(surprises(rng))
    for tried in range(MOST_DEALS):
        try:
            moments = list(_script(room, hand_kind, wanted, rng).moments())
        except DeadEnd:
            continue
        if not _is_of_kind(moments, hand_kind):
            continue
        decisions = list(decisions_in(moments, room, rng))
        if not all(decision.is_settled for decision in decisions):
            continue
        laid = _surprises_in(moments, room, wanted, rng, allows, insists=tried < PATIENCE)
        if laid is not None:
            return WholeHand(moments[-1], _steps(decisions, laid, room), hand_kind)
    raise Refusal(N_("No such hand can be dealt at this table size and these stakes."))


def recorded_hand(hand: Hand, rng: Random, room: Room = USUAL_ROOM) -> WholeHand:
    """A hand that was really played, marked wherever its cards are known and the books agree."""
    moments, room = history(hand), room.dealing(hand.table)
    decisions = [decision for decision in decisions_in(moments, room, rng) if decision.is_settled]
    if not decisions:
        raise Refusal(N_("This hand has no decision to ask about, or the cards that it needs are unknown."))
    laid = _surprises_in(moments, room, next(surprises(rng)), rng, anywhere, insists=False)
    return WholeHand(hand, _steps(decisions, laid or [], room))


def _is_of_kind(moments: Sequence[Hand], hand_kind: str) -> bool:
    last = moments[-1]
    if hand_kind == "all-in":
        return readable(last) and any(map(_cuts_a_side_pot, moments, moments[1:]))
    return {
        "any": last.street > last.table.game.first_street,
        "showdown": readable(last),
        "short-deck": readable(last) and last.river != "normal",
    }[hand_kind]


def _cuts_a_side_pot(before: Hand, after: Hand) -> bool:
    taps = bets_to_tap(before_bets_come_in(before, after.actions[-1])) if after.round_closing else []
    return not all(tap.returned for tap in taps)


def _surprises_in(
    moments: Sequence[Hand],
    room: Room,
    wanted: Surprises,
    rng: Random,
    allows: Callable[[Question], bool],
    insists: bool,
) -> list[Decision] | None:
    """The oddities and errors to lay over a hand; or if it `insists` and there are too few, None."""

    def allowed(decision: Decision) -> bool:
        return allows(met(*decision, room))

    laid: list[Decision] = []
    for chances, count in ((chances_of_oddities, wanted.oddities), (chances_of_errors, wanted.errors)):
        chosen = some_of(chances(moments, room, rng), count, laid, rng, allowed) if count else []
        if insists and len(chosen) < count:
            return None
        laid += chosen
    return laid


def _steps(decisions: Sequence[Decision], laid: Sequence[Decision], room: Room) -> tuple[Question, ...]:
    in_order = sorted((*decisions, *laid), key=lambda decision: decision.after_actions)
    return tuple(met(*decision, room) for decision in in_order)


def _script(room: Room, hand_kind: str, wanted: Surprises, rng: Random) -> Script:
    script = Script(room, rng, fewest=8 if hand_kind == "short-deck" else 5 if room.seats(5) else 2)
    staying: list[int] = []
    if hand_kind == "short-deck":
        for seat in script.cast(8)[: rng.randint(0, 2)]:
            script.fold_on(seat, rng.randint(4, 6))
    elif hand_kind == "all-in":
        staying = script.cast(rng.choice((3, 3, 4)))
        script.all_in_by(staying[0], rng.choice(room.game.streets[:3]))
    elif hand_kind == "showdown" or rng.random() < 0.6:
        staying = script.cast(rng.choice((2, 2, 3)))
    if staying:
        _stir(script, staying[-1], rng.sample(("war", "check-raise", "pair", "short"), 1 + wanted.oddities // 2))
    return script


def _stir(script: Script, seat: int, ways: Sequence[str]) -> None:
    """Steer the players toward what seldom comes by itself. Each can end in an error, an oddity or neither."""
    rng, later = script.rng, script.game.streets[1:]
    if "war" in ways:
        script.raising_war_on = rng.choice(later)
        # Among three it is capped, and between two it may not be.
        script.cast(rng.randint(0, 1))
    if "check-raise" in ways:
        script.check_raise_on = rng.choice(later)
    if "pair" in ways:
        script.show(seat, script.deck.of_ranks([rng.randint(2, 14)] * 2))
    if "short" in ways:
        script.all_in_by(seat, rng.choice(later[1:]))
