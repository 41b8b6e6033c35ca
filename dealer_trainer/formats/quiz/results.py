"""What came of reading a quiz: its questions, and the lines that could not be read."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...errors import Refusal
from ...i18n import N_
from ..names import tidy
from .question import WrittenQuestion

MOST_QUESTIONS = 200
MOST_UNREAD = 2 * MOST_QUESTIONS
LONGEST_QUOTED = 80


@dataclass(frozen=True)
class Unread:
    line: int
    text: str
    cause: Refusal


@dataclass(frozen=True)
class Quiz:
    # Each with the number of the line or row where it starts.
    questions: tuple[tuple[int, WrittenQuestion], ...]
    unread: tuple[Unread, ...]
    # Whether the numbers are a spreadsheet's rows.
    by_rows: bool = False


Reading = tuple[int, WrittenQuestion] | Unread


def unread(line: int, text: str, cause: Refusal) -> Unread:
    """Report a line, quoting its start."""
    quoted = tidy(text)
    if len(quoted) > LONGEST_QUOTED:
        quoted = quoted[: LONGEST_QUOTED - 1] + "…"
    return Unread(line, quoted, cause)


def too_many_questions() -> Refusal:
    message = N_("That is more than can be read at once. Send it in parts of %(most)s questions at most.")
    return Refusal(message, most=MOST_QUESTIONS)


def no_questions() -> Refusal:
    return Refusal(N_("No questions were found."))


def gathered(readings: Iterable[Reading], *, by_rows: bool) -> Quiz:
    """Gather readings into a quiz, and refuse it as soon as there are too many."""
    questions = []
    faults = []
    for reading in readings:
        if isinstance(reading, Unread):
            faults.append(reading)
        else:
            questions.append(reading)
        if len(questions) > MOST_QUESTIONS or len(faults) > MOST_UNREAD:
            raise too_many_questions()
    if not questions and not faults:
        raise no_questions()
    return Quiz(tuple(questions), tuple(sorted(faults, key=lambda fault: fault.line)), by_rows)
