"""The house's own questions: those that an instructor writes. They are never dealt, and cite no book."""

from collections.abc import Iterator
from random import Random

from ...cardroom.room import Room
from ...engine import DEFAULT_RULEBOOK
from ...errors import Refusal
from ...i18n import N_, Translator
from ..question import Question, ask
from ..skill import BaseSkill, Group, TargetTime
from ..table.view import TableView
from ..trap import Plan
from ..words.explanation import Explanation
from .answer import Picks, TickedChoices, lettered
from .facts import HouseFacts


class HouseSkill(BaseSkill[Picks, HouseFacts]):
    id = "house"
    name = N_("House question")
    summary = N_("What your own room asks.")
    group = Group.TABLE
    kind = TickedChoices()
    target = TargetTime(base=30)
    facts = HouseFacts
    layout = ("is-written",)
    is_written = True

    def build(self, plan: Plan, rng: Random) -> Iterator[HouseFacts]:
        return iter(())

    def answer(self, facts: HouseFacts) -> Picks:
        return facts.right if facts.several else facts.right[:1]

    def also_right(self, facts: HouseFacts) -> tuple[Picks, ...]:
        """Where only one could be chosen and the key has since been widened, any of its choices will do."""
        return () if facts.several else tuple((choice,) for choice in facts.right[1:])

    def prompt(self, facts: HouseFacts, _: Translator) -> str:
        return facts.prompt

    def view(self, facts: HouseFacts, _: Translator) -> TableView | None:
        return facts.table.view(_) if facts.table else None

    def explain(self, facts: HouseFacts, _: Translator) -> Explanation:
        right = [f"{letter} ({facts.choices[choice]})" for letter, choice in lettered(facts) if choice in facts.right]
        said = _("The answer is %(choices)s.", choices=_.all_of(right) if facts.several else _.one_of(right))
        source = _("The house’s own question")
        cited = _("%(source)s: %(reference)s", source=source, reference=facts.reference) if facts.reference else source
        return Explanation(f"{said}\n{facts.explanation}".strip(), cited)

    def rule(self, facts: HouseFacts, _: Translator) -> str:
        return ""

    def topic(self, facts: HouseFacts) -> str:
        return facts.topic

    def fits(self, facts: HouseFacts) -> bool:
        if facts.checked() != facts:
            raise Refusal(N_("Its text has spaces or signs that a question cannot hold."))
        return True


HOUSE = HouseSkill()


def house_question(facts: HouseFacts) -> Question:
    """Make the question. Every question is stored with a book and a game, but neither is shown of this one."""
    return ask(HOUSE, facts, level=1, room=Room(DEFAULT_RULEBOOK, ("stud",)))  # type: ignore[arg-type]
