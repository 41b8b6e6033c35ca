"""An answer that is one of a few choices."""

from collections.abc import Mapping

from ...errors import Refusal
from ...i18n import N_, Translator
from ..situation import Answer, Situation
from .kind import AnswerKind, Entries, only


class Choice(AnswerKind):
    id = "choice"

    def __init__(self, labels: Mapping[Answer, str]) -> None:
        self.labels = labels

    def choices(self, situation: Situation) -> list[Answer]:
        return list(self.labels)

    def controls(self, situation: Situation, _: Translator) -> dict[str, str]:
        return {_form_value(choice): self.describe(choice, situation, _) for choice in self.choices(situation)}

    def read(self, entries: Entries, situation: Situation) -> Answer:
        for choice in self.choices(situation):
            if _form_value(choice) == only(entries, "answer"):
                return choice
        raise Refusal(N_("Choose one of the answers shown."))

    def describe(self, answer: Answer, situation: Situation, _: Translator) -> str:
        return _(self.labels[answer])


def _form_value(answer: Answer) -> str:
    return str(answer).lower()
