"""The wrong ways to run a hand. Each point of procedure says what answer they lead to there."""

from collections.abc import Callable

from ....cardroom.room import Room
from ....engine import Stakes
from ....i18n import N_
from ...toolkit import Situation, Trap, only_at
from .point import DealerStep, Order, PointFacts
from .points import point_of, points_in
from .requests import BringBetsIn, CountThePot

_WITH_A_SIDE_POT = ("side-pot-read", "side-pot-losers-killed")


def _trap(
    trap_id: str,
    name: str,
    remedy: str,
    needs: Callable[[Room], object] = lambda room: True,
    *,
    topics: tuple[str, ...],
    basic: bool = False,
) -> Trap:
    def answer(situation: Situation[PointFacts]) -> DealerStep | Order | None:
        return point_of(situation).mistakes(situation).get(trap_id)

    def arises(room: Room) -> bool:
        return bool(points_in(room, topics) and needs(room))

    return Trap(trap_id, name, remedy, answer, arises, basic=basic, alone=basic, topics=topics)


PROCEDURE_TRAPS = (
    _trap(
        "burn-forgotten",
        N_("The burn forgotten"),
        N_("Burn one card before every street after the first."),
        lambda room: room.rules.burns,
        basic=True,
        topics=("between-streets",),
    ),
    _trap(
        "pushed-before-killing",
        N_("Pot pushed with the losers still face up"),
        N_("Turn a pot’s losing hands face down before you push it."),
        basic=True,
        topics=("showdown-order",),
    ),
    _trap(
        "raise-unannounced",
        N_("A raise not announced"),
        N_("Announce every raise, with its total."),
        basic=True,
        topics=("raise",),
    ),
    _trap(
        "dealt-too-early",
        N_("Dealing before the betting is over"),
        N_("Look round the table before you reach for the deck: everyone must have acted on the last bet."),
        topics=("between-streets",),
    ),
    _trap(
        "bring-in-given-option",
        N_("A second turn given to the bring-in"),
        N_("When the bring-in is only called, the round is over."),
        topics=("between-streets",),
    ),
    _trap(
        "stub-not-counted",
        N_("The stub not counted"),
        N_("When the stub may be short, count it before you deal the last card."),
        Room.can_deal_common_card,
        topics=("before-last-card",),
    ),
    *only_at(
        Stakes,
        _trap(
            "possible-hand-announced",
            N_("A possible straight or flush announced"),
            N_("Never announce a possible straight or flush."),
            lambda room: "high" in room.game.sides,
            topics=("new-street",),
        ),
    ),
    _trap(
        "new-pair-unannounced",
        N_("A new pair not announced"),
        N_("Announce every new pair, even one that is not the best board."),
        topics=("new-street",),
    ),
    _trap(
        "main-pot-first",
        N_("The main pot pushed first"),
        N_("Settle each side pot on its own before you touch the main pot."),
        lambda room: room.seats(3),
        topics=("showdown-order", *_WITH_A_SIDE_POT),
    ),
    _trap(
        "live-hand-killed",
        N_("A hand turned down while it is still in a pot"),
        N_("An all-in hand stays face up until the main pot is read."),
        lambda room: room.seats(3),
        topics=_WITH_A_SIDE_POT,
    ),
    _trap(
        "pot-counted",
        N_("A limit pot counted for a player"),
        CountThePot.why,
        lambda room: room.seats(3),
        topics=("counting-the-pot",),
    ),
    _trap(
        "bets-brought-in-early",
        N_("Bets brought in during a round"),
        BringBetsIn.why,
        lambda room: room.seats(3),
        topics=("bets-left-in-front",),
    ),
)
