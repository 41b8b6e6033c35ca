"""The engine's errors. Each is a code with data, which `drills.words.errors` puts into words."""

from typing import Any


class CodedError(Exception):
    def __init__(self, code: str, /, **data: Any) -> None:
        super().__init__(code, data)
        self.code = code
        self.data = data


class BadTable(CodedError):
    """Stakes, stacks or settings with which no hand can be dealt."""


class IllegalAction(CodedError):
    """An action that the rules do not allow at this moment."""


class UnknownCard(CodedError):
    """A ruling needs a card that the record does not give."""
