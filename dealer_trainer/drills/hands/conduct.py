"""What a dealer did in the box, where the answer that it is marked as would not say so. The names are stored."""

from typing import Literal

from ...i18n import N_, Translator
from ..cues import Slip

Conduct = Literal[
    Slip,
    "caught",
    "missed",
    "stopped-elsewhere",
    "let-stand",
    "bets-not-level",
    "wrong-bet",
    "stub-uncounted",
    "winner-turned-down",
    "loser-left-up",
    "wrong-shares",
]
MISSES: tuple[Conduct, ...] = ("missed", "stopped-elsewhere", "let-stand")
ERRORS: tuple[Conduct, ...] = ("caught", *MISSES)
LAPSES: tuple[Conduct, ...] = (*MISSES, "false-stop")

_WORDS: dict[Conduct | None, str] = {
    "missed": N_("That needed a Stop, and play went on."),
    "stopped-elsewhere": N_("You were right to stop the game, but the fault was not at seat %(seat)s."),
    "false-stop": N_("You stopped the game, and nothing was wrong."),
    "dealt-too-early": N_("You went to burn or deal before the betting was over."),
    "bets-in-too-early": N_("You went to bring the bets in before the betting was over."),
    "bets-not-level": N_("The bets were not all equal, so they could not simply come in."),
    "wrong-bet": N_("You began with seat %(seat)s’s bet, and another comes first."),
    "burn-forgotten": N_("You dealt without burning a card."),
    "stub-uncounted": N_("You dealt without counting the stub, and it was short."),
    "main-pot-first": N_("You went to another pot before the last side pot was settled."),
    "winner-turned-down": N_("You turned seat %(seat)s’s hand face down, and it wins. Tap only the losers."),
    "loser-left-up": N_("You went to push a pot with seat %(seat)s’s beaten hand still face up."),
    "wrong-shares": N_("The shares were not right."),
}


def conduct_in_words(conduct: Conduct | None, seat: int | None, _: Translator) -> str:
    """What the dealer did wrong, in a sentence. Empty where they gave a ruling, which speaks for itself."""
    return _(_WORDS[conduct], seat=seat) if conduct in _WORDS else ""
