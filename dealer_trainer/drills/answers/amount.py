"""An answer that is one amount. It need not be whole chips of its table, since a rake can be finer."""

from dataclasses import dataclass
from decimal import Decimal

from ...engine.table import Stakes
from ...errors import Refusal
from ...formats.amounts import FINEST, exact_number, plain_number
from ...formats.text import Raw
from ...i18n import N_, Translator
from ..situation import CompoundAnswer, Situation
from .chips import as_typed, read_chips
from .kind import AnswerKind, Entries, only

_CENTS = Stakes(chip=Decimal("0.01"))


@dataclass(frozen=True)
class Sum(CompoundAnswer):
    amount: Decimal


class AmountAnswer(AnswerKind[Sum]):
    id = "amount"

    def __init__(self, label: str) -> None:
        self.label = label

    def controls(self, situation: Situation, _: Translator) -> str:
        return _(self.label)

    def read(self, entries: Entries, situation: Situation) -> Sum:
        if not (typed := only(entries, "amount")):
            raise Refusal(N_("Give the amount; 0 if there is none."))
        schedule = situation.facts.schedule
        finer = schedule and (schedule.step % _CENTS.chip or schedule.cap % _CENTS.chip)
        stakes = Stakes(chip=FINEST) if finer else _CENTS
        return Sum(stakes.worth(read_chips(typed, stakes)))

    def entries(self, answer: Sum, situation: Situation) -> Entries:
        return {"amount": [as_typed(answer.amount)]}

    def describe(self, answer: Sum, situation: Situation, _: Translator) -> str:
        return _.number(answer.amount)

    def to_json(self, answer: Sum) -> Raw:
        return exact_number(answer.amount)

    def from_json(self, stored: Raw) -> Sum:
        return Sum(Decimal(str(stored)))

    def export(self, answer: Sum, situation: Situation) -> Raw:
        return plain_number(answer.amount)
