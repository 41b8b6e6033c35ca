"""What every kind of answer provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from ...formats.text import Raw
from ...formats.typed import typed
from ...i18n import Translator
from ..facts import json_value
from ..situation import Answer

# Submitted values by field name.
Entries = Mapping[str, Sequence[str]]

AnswerT = TypeVar("AnswerT", bound=Answer)
# What a question is about: a hand with its facts, or facts alone.
SituationT = TypeVar("SituationT", contravariant=True)


class AnswerKind(ABC, Generic[AnswerT, SituationT]):
    id: str
    answer_type: type[AnswerT]
    # Whether an answer is short enough to stand beside the verdict.
    brief = True

    @abstractmethod
    def read(self, entries: Entries, situation: SituationT) -> AnswerT:
        """Read an answer from a submitted form. Raises `Refusal` for what is not one; that is never graded."""

    def entries(self, answer: AnswerT, situation: SituationT) -> Entries:
        """The form values that `read` would make this answer from, to fill a form in again."""
        return {"answer": [str(answer).lower()]}

    @abstractmethod
    def describe(self, answer: AnswerT, situation: SituationT, _: Translator) -> str: ...

    def to_json(self, answer: AnswerT) -> Raw:
        """The answer as it is stored. The names of its fields are part of that format."""
        return json_value(answer)

    def from_json(self, stored: Raw) -> AnswerT:
        """The answer that `to_json` stored. Raises `Refusal` for what is not one."""
        return typed(stored, self.answer_type)

    def template(self, situation: SituationT) -> str:
        """The name of the template that draws its controls."""
        return self.id

    def controls(self, situation: SituationT, _: Translator) -> object:
        """What its template needs to draw the controls. It must not give the answer away."""
        return None

    def export(self, answer: AnswerT, situation: SituationT) -> Raw:
        """The answer as `drills --format json` prints it."""
        return self.to_json(answer)

    def agrees(self, one: AnswerT, other: AnswerT) -> bool:
        """Whether two answers get the same mark."""
        return one == other

    def same_result(self, one: AnswerT, other: AnswerT) -> bool:
        """Whether two answers come to the same thing at the table, however they got there."""
        return self.agrees(one, other)

    def fault(self, given: AnswerT, key: AnswerT, situation: SituationT, _: Translator) -> str | None:
        """Which part of a wrong answer with several parts was wrong."""
        return None

    def tags(self, answer: AnswerT, situation: SituationT, _: Translator) -> dict[int, str]:
        """The seats that an answer points at, each with what to write beside it."""
        return {}


def only(entries: Entries, name: str) -> str:
    values = entries.get(name, ())
    return values[0].strip() if len(values) == 1 else ""
