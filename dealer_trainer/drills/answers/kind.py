"""What every kind of answer provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from ...i18n import Translator
from ..situation import Answer, Situation

# Submitted values by field name.
Entries = Mapping[str, Sequence[str]]


class AnswerKind(ABC):
    # Also names the template that draws its controls.
    id: str
    # Whether an answer is short enough to stand beside the verdict.
    brief = True

    @abstractmethod
    def read(self, entries: Entries, situation: Situation) -> Answer:
        """Raises `Refusal` for what is not an answer; that is never graded."""

    def entries(self, answer: Answer, situation: Situation) -> Entries:
        """What `read` would make this answer from: to fill a form in again."""
        return {"answer": [str(answer).lower()]}

    @abstractmethod
    def describe(self, answer: Answer, situation: Situation, _: Translator) -> str: ...

    def to_json(self, answer: Answer) -> Any:
        """The answer as it is stored."""
        return answer

    def from_json(self, stored: Any) -> Answer:
        """The answer that `to_json` stored."""
        return stored

    def controls(self, situation: Situation, _: Translator) -> Any:
        """What its template needs to draw the controls. It must not give the answer away."""
        return None

    def export(self, answer: Answer, situation: Situation) -> Answer:
        """The answer as `drills --format json` prints it."""
        return answer

    def agrees(self, one: Answer, other: Answer) -> bool:
        """Whether two answers get the same mark."""
        return bool(one == other)

    def same_result(self, one: Answer, other: Answer) -> bool:
        """Whether two answers come to the same thing at the table, however they got there."""
        return self.agrees(one, other)

    def fault(self, given: Answer, key: Answer, situation: Situation, _: Translator) -> str | None:
        """Which part of a wrong answer with several parts was wrong."""
        return None

    def tags(self, answer: Answer, situation: Situation, _: Translator) -> dict[int, str]:
        """The seats that an answer points at, each with what to write beside it."""
        return {}


def only(entries: Entries, name: str) -> str:
    values = entries.get(name, ())
    return values[0].strip() if len(values) == 1 else ""
