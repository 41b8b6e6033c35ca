"""An answer that is one amount. It need not be whole chips of its table, since a rake can be finer."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from ...errors import Refusal
from ...formats.amounts import FINEST, exact_number, plain_number
from ...formats.text import Raw
from ...formats.typed import typed
from ...i18n import N_, Translator
from .chips import as_typed, read_chips
from .kind import AnswerKind, Entries, SituationT, only

CENT = Decimal("0.01")


@dataclass(frozen=True)
class Sum:
    amount: Decimal


class AmountAnswer(AnswerKind[Sum, SituationT]):
    id = "amount"

    def __init__(self, label: str, is_finer: Callable[[SituationT], bool] = lambda situation: False) -> None:
        """`is_finer` says whether a question's amounts go below a cent."""
        self.label = label
        self.is_finer = is_finer

    def controls(self, situation: SituationT, _: Translator) -> str:
        return _(self.label)

    def read(self, entries: Entries, situation: SituationT) -> Sum:
        if not (text := only(entries, "amount")):
            raise Refusal(N_("Give the amount; 0 if there is none."))
        chip = FINEST if self.is_finer(situation) else CENT
        return Sum(chip * read_chips(text, chip))

    def entries(self, answer: Sum, situation: SituationT) -> Entries:
        return {"amount": [as_typed(answer.amount)]}

    def describe(self, answer: Sum, situation: SituationT, _: Translator) -> str:
        return _.number(answer.amount)

    def to_json(self, answer: Sum) -> Raw:
        return exact_number(answer.amount)

    def from_json(self, stored: Raw) -> Sum:
        return Sum(typed(stored, Decimal))

    def export(self, answer: Sum, situation: SituationT) -> Raw:
        return plain_number(answer.amount)
