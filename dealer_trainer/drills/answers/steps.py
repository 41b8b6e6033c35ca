"""An answer on a point of procedure: one of its choices, or all of them in order."""

from collections.abc import Mapping

from ...errors import Refusal
from ...formats.text import Raw
from ...i18n import N_, Translator
from ..facts import Ruling, read_ruling
from ..routine.topic import Order, Topic
from ..situation import Situation
from .choice import Choice
from .kind import Entries, only


class Steps(Choice[Ruling | Order]):
    id = "steps"
    brief = False

    def __init__(self, topics: Mapping[str, Topic]) -> None:
        self.topics = topics

    def template(self, situation: Situation) -> str:
        return "order" if self.topics[situation.facts.topic].ordering else "choice"

    def choices(self, situation: Situation) -> list[Ruling | Order]:
        return list(situation.facts.choices)

    def read(self, entries: Entries, situation: Situation) -> Ruling | Order:
        if self.template(situation) == "choice":
            return super().read(entries, situation)
        steps = {only(entries, f"place-{step}"): step for step in situation.facts.choices}
        if steps.keys() != {str(place + 1) for place in range(len(situation.facts.choices))}:
            raise Refusal(N_("Give each step a number of its own."))
        return Order(tuple(steps[place] for place in sorted(steps)))

    def entries(self, answer: Ruling | Order, situation: Situation) -> Entries:
        if isinstance(answer, Order):
            return {f"place-{step}": [str(place)] for place, step in enumerate(answer.steps, 1)}
        return super().entries(answer, situation)

    def describe(self, answer: Ruling | Order, situation: Situation, _: Translator) -> str:
        label = self.topics[situation.facts.topic].label
        if isinstance(answer, Order):
            return " → ".join(label(step, situation.hand, _) for step in answer.steps)
        return label(answer, situation.hand, _)

    def to_json(self, answer: Ruling | Order) -> Raw:
        return list(map(str, answer.steps)) if isinstance(answer, Order) else str(answer)

    def from_json(self, stored: Raw) -> Ruling | Order:
        return Order(tuple(map(read_ruling, stored))) if isinstance(stored, list) else read_ruling(stored)
