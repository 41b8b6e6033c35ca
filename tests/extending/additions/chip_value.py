"""What some chips of one colour come to."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from random import Random

from dealer_trainer.drills.answers.amount import AmountAnswer
from dealer_trainer.drills.facts import Facts
from dealer_trainer.drills.skill import BaseSkill, Group, TargetTime
from dealer_trainer.drills.trap import Plan, Trap
from dealer_trainer.drills.words.explanation import Explanation
from dealer_trainer.i18n import N_, Translator


@dataclass(frozen=True, kw_only=True)
class StackFacts(Facts):
    value: Decimal
    height: int


ONE_SHORT = Trap(
    "one-chip-short",
    N_("One chip missed"),
    N_("Cut the stack down to prove it."),
    answer=lambda stack: stack.value * (stack.height - 1) if stack.height > 5 else None,
)


class ChipValue(BaseSkill[Decimal, StackFacts]):
    id = "chip-value"
    name = N_("Chip value")
    summary = N_("What does the stack come to?")
    group = Group.CHIPS
    kind = AmountAnswer(N_("Total"))
    target = TargetTime(base=5)
    facts = StackFacts
    traps = (ONE_SHORT,)

    def build(self, plan: Plan, rng: Random) -> Iterator[StackFacts]:
        yield StackFacts(value=rng.choice(plan.room.chips).value, height=rng.randint(2, 20))

    def answer(self, stack: StackFacts) -> Decimal:
        return stack.value * stack.height

    def prompt(self, stack: StackFacts, _: Translator) -> str:
        return _("What do %(height)s chips of %(value)s come to?", height=stack.height, value=_.number(stack.value))

    def explain(self, stack: StackFacts, _: Translator) -> Explanation:
        return Explanation(_("They come to %(total)s.", total=_.number(self.answer(stack))), _("Arithmetic"))

    def rule(self, stack: StackFacts, _: Translator) -> str:
        return _("Multiply the count by the value.")
