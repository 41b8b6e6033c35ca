"""The points that the rulebooks leave open, in words."""

from ...engine import Point
from ...i18n import N_, Translator

OPEN_POINT = N_("The books leave this open: %(point)s")

POINTS: dict[Point, str] = {
    "ace-in-tie-break": N_(
        "Whether an ace is high or low when a suit breaks a tie between low boards, low hands or five-high straights."
    ),
    "folded-open-pair": N_("Whether the double bet survives once every open pair has folded."),
    "all-in-between-sizes": N_(
        "Who may bet or raise, and how much, after an all-in between the bring-in and the small bet, or between the "
        "two sizes of a double bet."
    ),
    "raise-over-bring-in": N_(
        "At spread limit, whether the first increase over a bare bring-in is a raise or a completion, and so how much "
        "it may be and when that round is capped."
    ),
    "all-in-under-step": N_(
        "At spread limit, who may bet or raise, and how much, after an all-in for less than the least bet or raise."
    ),
    "made-board": N_("Who starts when a fifth upcard gives a board a straight or a flush."),
    "one-spare-card": N_(
        "How to deal the last card when every card may be used and the stub has just one more than there are players."
    ),
    "common-card": N_("Whether a common card counts for who starts, in the two WSOP books and the classic rules."),
    "tie-both-ways": N_("Whether the TDA rules halve a pot that the same players tie for both ways."),
    "two-odd-chips": N_("Whether one player may take a leftover chip from both halves of a pot."),
}
# These are the house's to settle, since no book covers spread limit.
SPREAD_POINTS: tuple[Point, ...] = ("raise-over-bring-in", "all-in-under-step")


def open_point(point: Point, _: Translator) -> str:
    return _(N_("Rooms differ on this: %(point)s") if point in SPREAD_POINTS else OPEN_POINT, point=_(POINTS[point]))
