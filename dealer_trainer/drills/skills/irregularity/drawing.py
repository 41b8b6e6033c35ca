"""The cards as a mistake has left them."""

from ....engine import DealtCards, Hand
from .facts import MistakeFacts

EXPOSED_ON_THE_DEAL = ("hole-card-up", "bring-in-card-up", "both-hole-cards-up")


def cards_after_mistake(hand: Hand, facts: MistakeFacts, seat: int, shown: DealtCards) -> DealtCards:
    """A seat's cards as the mistake has left them. The legal hand's door card plays the exposed hole card."""
    name, culprit = facts.incident, facts.seat
    cards = hand.player(seat).cards
    if name.startswith("river-up") and seat > culprit:
        return shown[:6]
    if seat != culprit:
        mid_deal = name in ("hole-card-up", "both-hole-cards-up")
        return shown[: 2 if seat < culprit else 1] if mid_deal else shown
    if name in EXPOSED_ON_THE_DEAL:
        first, second = facts.misdealt or (cards[0], cards[2])
        return (first if name == "both-hole-cards-up" else None, second)
    if name.startswith("river-up") or name == "start-after-exposed-river":
        return (*shown[:6], cards[6])
    redrawn = {"three-cards-down": (None,) * 3, "eight-cards": (*shown, None), "calls-when-beaten": cards}
    return redrawn.get(name, shown)
