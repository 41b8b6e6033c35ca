"""How fast the players act in the box. Like the language, it is kept in a cookie."""

from typing import NamedTuple

from ...i18n import N_


class Pace(NamedTuple):
    name: str
    # What a player takes to act. With none, nothing is timed.
    seconds: float


PACES = {
    "slow": Pace(N_("Slow"), 1.6),
    "normal": Pace(N_("Normal"), 1.0),
    "fast": Pace(N_("Fast"), 0.6),
    "tap": Pace(N_("One tap an action (untimed)"), 0),
}
USUAL_PACE = "normal"
