"""An answer that says what some chips and words come to."""

from ....formats.amounts import plain_number
from ....formats.text import Raw
from ....formats.typed import bad_field
from ....i18n import Translator
from ...answers.choice import StoredChoices
from ...situation import Situation
from .facts import WagerFacts
from .rulings import WagerRuling
from .words import ACTIONS, ruling_label


class WagerRulings(StoredChoices[WagerRuling]):
    def from_parts(self, name: str, numbers: list[int]) -> WagerRuling:
        if name not in ACTIONS or len(numbers) != 2 or numbers[0] < 0:
            raise bad_field("choices")
        return WagerRuling(name, *numbers)

    def describe(self, answer: WagerRuling, situation: Situation[WagerFacts], _: Translator) -> str:
        return ruling_label(situation.hand, answer, _)

    def export(self, answer: WagerRuling, situation: Situation[WagerFacts]) -> Raw:
        to, change = (plain_number(situation.hand.table.stakes.worth(chips)) for chips in (answer.to, answer.change))
        return {"action": answer.action, "to": to, "change": change}
