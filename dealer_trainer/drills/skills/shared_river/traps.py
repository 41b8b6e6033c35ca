"""The wrong ways to count down the deck."""

from ....engine import River
from ....i18n import N_
from ...toolkit import Situation, Trap
from .counts import BASIC_HABIT, HABITS, Count, StubFacts


def _trap(trap_id: str, name: str, remedy: str) -> Trap:
    def answer(situation: Situation[StubFacts]) -> River:
        hand = situation.hand
        folds = tuple(player.folded_on for player in hand.players if player.folded_on)
        return HABITS[trap_id](
            Count(hand.table.rules.short_deck, len(hand.still_in), folds, situation.facts.stub is not None)
        )

    return Trap(trap_id, name, remedy, answer, basic=trap_id == BASIC_HABIT)


SHARED_RIVER_TRAPS = (
    _trap(
        "always-when-eight",
        N_("Common card just because eight were dealt in"),
        N_("Eight dealt in decides nothing: count the stub against the players left."),
    ),
    _trap(
        "only-when-eight",
        N_("Short stub missed with under eight players"),
        N_("Late folds drain the deck too: fewer than eight players can run it short."),
    ),
    _trap(
        "folded-cards-forgotten",
        N_("Folded players’ cards forgotten"),
        N_("Folded cards are never dealt again, so take them off too."),
    ),
    _trap(
        "folded-counted-as-six",
        N_("Six cards counted for a player who folded early"),
        N_("A player who folded on third street took three cards; on fourth, four; and so on."),
    ),
    _trap(
        "burns-forgotten",
        N_("Burns forgotten"),
        N_("Three cards have been burned by sixth street, and are not in the stub."),
    ),
    _trap(
        "two-spare-cards",
        N_("The two spare cards forgotten"),
        N_("A normal deal takes two cards more than there are players: the burn and the bottom card."),
    ),
)
