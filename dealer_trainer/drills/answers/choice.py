"""An answer that is one of a few choices."""

from collections.abc import Mapping

from ...errors import Refusal
from ...formats.text import Raw
from ...i18n import N_, Translator
from ..facts import Ruling, read_ruling
from ..situation import Situation
from .kind import AnswerKind, AnswerT, Entries, only


class Choice(AnswerKind[AnswerT]):
    id = "choice"

    def __init__(self, labels: Mapping[AnswerT, str]) -> None:
        self.labels = labels

    def choices(self, situation: Situation) -> list[AnswerT]:
        return list(self.labels)

    def controls(self, situation: Situation, _: Translator) -> dict[str, str]:
        return {_form_value(choice): self.describe(choice, situation, _) for choice in self.choices(situation)}

    def read(self, entries: Entries, situation: Situation) -> AnswerT:
        for choice in self.choices(situation):
            if _form_value(choice) == only(entries, "answer"):
                return choice
        raise Refusal(N_("Choose one of the answers shown."))

    def describe(self, answer: AnswerT, situation: Situation, _: Translator) -> str:
        return _(self.labels[answer])

    def last_two(self, key: AnswerT, situation: Situation) -> tuple[str, ...]:
        """The form's values for the key and one other choice, which a second hint leaves in the running."""
        rival = next(choice for choice in self.choices(situation) if choice != key)
        return tuple(sorted(map(_form_value, (key, rival))))


class StoredChoices(Choice[Ruling]):
    """A choice among rulings that differ from question to question, and so are stored with each."""

    brief = False

    def choices(self, situation: Situation) -> list[Ruling]:
        return list(situation.facts.choices)

    def to_json(self, answer: Ruling) -> Raw:
        return str(answer)

    def from_json(self, stored: Raw) -> Ruling:
        return read_ruling(stored)


def _form_value(answer: object) -> str:
    return str(answer).lower()
