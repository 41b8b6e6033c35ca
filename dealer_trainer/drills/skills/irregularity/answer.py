"""An answer that is a ruling on a mistake, or a call on a wager."""

from ....i18n import N_, Translator
from ...answers.choice import DealerAction, StoredChoices
from ...cues import PLAY_ON_OR_STOP
from ...toolkit import Situation
from ...words.calls import said_amount
from ...words.names import amount
from .facts import CAPPED, MistakeFacts, Ruling, also_allowed
from .incidents import REMEDIES

_CALLS = PLAY_ON_OR_STOP | {CAPPED: N_("Stop: the betting is capped.")}
CAPPED_CALL = N_("Time, please. It is capped: you may only call or fold.")
# Each as a choice, and as it is said aloud.
_SIZES = {
    "exact": (N_("Stop: it must be %(amount)s."), N_("Time, please. That must be %(amount)s.")),
    "least": (N_("Stop: the least is %(amount)s."), N_("Time, please. That must be at least %(amount)s.")),
    "most": (N_("Stop: the most is %(amount)s."), N_("Time, please. The most is %(amount)s.")),
}


def size_call(size: int, situation: Situation[MistakeFacts], _: Translator) -> str:
    """What the dealer says to a wager of the wrong size."""
    return _(_SIZES[_bound(size, situation)][1], amount=said_amount(situation.hand, size, _))


def _bound(size: int, situation: Situation[MistakeFacts]) -> str:
    if not situation.hand.table.is_spread:
        return "exact"
    return "least" if size > situation.facts.amount else "most"


def also_right_note(remedy: str, _: Translator) -> str:
    """Say that a book's other rule gives this remedy."""
    says = _(REMEDIES[remedy].says)
    return _("Another rule of the same book differs, so this is not wrong either: %(ruling)s", ruling=says)


class Rulings(StoredChoices[Ruling]):
    def choices(self, situation: Situation[MistakeFacts]) -> list[Ruling]:
        """The stored choices, less any that the book allows besides its key."""
        return [choice for choice in situation.facts.choices if choice not in also_allowed(situation)]

    def describe(self, answer: Ruling, situation: Situation[MistakeFacts], _: Translator) -> str:
        if not isinstance(answer, DealerAction):
            return _(_CALLS[answer] if answer in _CALLS else REMEDIES[answer].says)
        if answer.verb == "turn":
            return _("Stop: it is seat %(seat)s’s turn.", seat=answer.about)
        return _(_SIZES[_bound(answer.about, situation)][0], amount=amount(situation.hand, answer.about, _))
