"""The refusal that a user reads. `drills.words.errors.explain_error` puts it into their language."""

from typing import Self


class Marked(str):
    """A value in a refusal that is itself a marked message, such as a skill's name."""


class Refusal(Exception):
    """Why something that was asked for cannot be done: a marked message, and the values that go in it."""

    field: str | None = None

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message = message
        self.values = values

    def about(self, field: str) -> Self:
        """Name the input at fault, so that a form can show the message beside it."""
        self.field = field
        return self
