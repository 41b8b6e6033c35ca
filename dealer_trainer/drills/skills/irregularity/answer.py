"""An answer that is a ruling on a mistake, or a call on a wager."""

from typing import cast, get_args

from ....formats.typed import bad_field
from ....i18n import Translator
from ...answers.choice import StoredChoices
from ...toolkit import Situation
from ...words.names import amount
from .facts import LET_THROUGH, Fault, MistakeFacts, Ruling, Stop, also_allowed
from .incidents import REMEDIES


class Rulings(StoredChoices[Ruling]):
    def from_parts(self, name: str, numbers: list[int]) -> Ruling:
        if not numbers:
            return name
        if name not in get_args(Fault) or len(numbers) != 1:
            raise bad_field("choices")
        return Stop(cast(Fault, name), numbers[0])

    def choices(self, situation: Situation[MistakeFacts]) -> list[Ruling]:
        """The stored choices, less any that the book allows besides its key."""
        return [choice for choice in situation.facts.choices if choice not in also_allowed(situation)]

    def describe(self, answer: Ruling, situation: Situation[MistakeFacts], _: Translator) -> str:
        if not isinstance(answer, Stop):
            return _("That is good: play on.") if answer == LET_THROUGH else _(REMEDIES[answer].says)
        if answer.fault == "turn":
            return _("Stop: it is seat %(seat)s’s turn.", seat=answer.right)
        return _("Stop: it must be %(amount)s.", amount=amount(situation.hand, answer.right, _))
