"""The cards as a mistake has left them."""

from ....engine import DealtCards, Hand

EXPOSED_ON_THE_DEAL = ("hole-card-up", "bring-in-card-up", "both-hole-cards-up")


def cards_after_mistake(hand: Hand, name: str, culprit: int, seat: int, shown: DealtCards) -> DealtCards:
    """A seat's cards as the mistake has left them. The legal hand's door card plays the exposed hole card."""
    cards = hand.player(seat).cards
    if name.startswith("river-up") and seat > culprit:
        return shown[:6]
    if seat != culprit:
        mid_deal = name in ("hole-card-up", "both-hole-cards-up")
        return shown[: 2 if seat < culprit else 1] if mid_deal else shown
    if name in EXPOSED_ON_THE_DEAL:
        return (cards[0] if name == "both-hole-cards-up" else None, cards[2])
    if name.startswith("river-up") or name == "start-after-exposed-river":
        return (*shown[:6], cards[6])
    redrawn = {"three-cards-down": (None,) * 3, "eight-cards": (*shown, None), "calls-when-beaten": cards}
    return redrawn.get(name, shown)
