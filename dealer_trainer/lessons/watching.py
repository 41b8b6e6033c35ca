"""The one hand that a beginner watches from the antes to the showdown, a moment at a time."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from random import Random

from ..cardroom.room import Room
from ..drills.dealing.deck import DeadEnd
from ..drills.dealing.script import Script
from ..drills.table.view import TableView, showdown_view, table_view, with_stack
from ..drills.words.narration import called
from ..drills.words.opening import explain_best_board, explain_bring_in
from ..drills.words.showdown import explain_awards
from ..engine import Cards, Hand
from ..engine.opening import best_board, bring_in
from ..engine.showdown import awards
from ..errors import Refusal
from ..i18n import Translator
from .examples import CANNOT_DEAL, MOST_TRIES, usual_table
from .path import Step


@dataclass(frozen=True)
class Scene:
    table: TableView
    # What has just happened, in the dealer's words.
    told: str = ""
    lit: Cards = ()


def scene(step: Step, room: Room, seed: int, _: Translator) -> Scene:
    moments = _watched(usual_table(step, room), seed)
    if step.moment == "antes":
        return Scene(table_view(moments[0], _).with_seats(lambda seat: with_stack(seat, moments[0], _)))
    if step.moment == "showdown":
        paid = explain_awards(moments[-1], _)
        return Scene(showdown_view(moments[-1], _), paid.ruling, paid.cards)
    betting = _betting_on(moments, step.street)
    if step.moment == "bet":
        return Scene(table_view(betting[-1], _), " ".join(called(*pair, _) for pair in pairwise(betting)))
    hand = betting[0]
    if step.moment == "opening":
        first = (explain_bring_in if step.street == 3 else explain_best_board)(hand, _)
        return Scene(table_view(hand, _, focus=hand.to_act), first.ruling, first.cards)
    newest = tuple(hand.board(player.seat)[-1] for player in hand.still_in) if step.street < 7 else ()
    return Scene(table_view(hand, _), lit=newest)


@lru_cache(maxsize=128)
def _watched(room: Room, seed: int) -> list[Hand]:
    """The moments of a plain hand, with nothing in it that a later lesson has to explain."""
    rng = Random(seed)
    for _ in range(MOST_TRIES):
        script = Script(room, rng)
        script.fold_on(script.cast(4)[0], 3)
        try:
            moments = list(script.moments())
        except DeadEnd:
            continue
        third, fourth = (_betting_on(moments, street) for street in (3, 4))
        moves = [{player.move for hand in betting for player in hand.players} for betting in (third, fourth)]
        if (
            moves[0].isdisjoint(("complete", "bet", "raise"))
            and {"check", "bet"} <= moves[1]
            and len(fourth) < 7
            and not bring_in(third[0]).same_rank
            and not fourth[0].round.open_pairs
            and len(best_board(fourth[0]).tied) == 1
            and len(awards(moments[-1])[0].high) == 1
        ):
            return moments
    raise Refusal(CANNOT_DEAL)


def _betting_on(moments: list[Hand], street: int) -> list[Hand]:
    """A street's moments, from when its cards are out to the end of its betting."""
    return [hand for hand in moments if hand.street == street and (hand.to_act or hand.round_closing)]
