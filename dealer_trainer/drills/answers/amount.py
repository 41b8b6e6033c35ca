"""An answer that is one amount. It need not be whole chips of its table, since a rake can be finer."""

from collections.abc import Callable
from decimal import Decimal

from ...errors import Refusal
from ...formats.amounts import FINEST, exact_number, plain_number, read_amount
from ...formats.text import Raw
from ...i18n import N_, Translator
from .chips import MOST_DIGITS, as_typed, read_chips
from .kind import AnswerKind, Entries, SituationT, only

CENT = Decimal("0.01")


class AmountAnswer(AnswerKind[Decimal, SituationT]):
    id = "amount"
    answer_type = Decimal

    def __init__(self, label: str, is_finer: Callable[[SituationT], bool] = lambda situation: False) -> None:
        """`is_finer` says whether a question's amounts go below a cent."""
        self.label = label
        self.is_finer = is_finer

    def controls(self, situation: SituationT, _: Translator) -> str:
        return _(self.label)

    def read(self, entries: Entries, situation: SituationT) -> Decimal:
        if not (text := only(entries, "amount")):
            raise Refusal(N_("Give the amount; 0 if there is none."))
        chip = FINEST if self.is_finer(situation) else CENT
        return chip * read_chips(text, chip)

    def entries(self, answer: Decimal, situation: SituationT) -> Entries:
        return {"amount": [as_typed(answer)]}

    def describe(self, answer: Decimal, situation: SituationT, _: Translator) -> str:
        return _.number(answer)

    def to_json(self, answer: Decimal) -> Raw:
        return exact_number(answer)

    def from_json(self, stored: Raw) -> Decimal:
        # A plain decimal could be NaN, or take minutes to write out.
        return read_amount(stored, "key", largest=10**MOST_DIGITS)

    def export(self, answer: Decimal, situation: SituationT) -> Raw:
        return plain_number(answer)
