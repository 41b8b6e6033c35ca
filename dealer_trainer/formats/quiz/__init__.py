"""Multiple-choice questions that an instructor wrote, read from typed text or a spreadsheet."""

from .question import (
    LONGEST_CHOICE,
    LONGEST_EXPLANATION,
    LONGEST_PROMPT,
    LONGEST_REFERENCE,
    LONGEST_TOPIC,
    MOST_CHOICES,
    WrittenQuestion,
    checked,
    tidied,
)
from .reader import MOST_QUIZ_BYTES, read_pasted_quiz, read_quiz
from .results import MOST_QUESTIONS

__all__ = [
    "LONGEST_CHOICE",
    "LONGEST_EXPLANATION",
    "LONGEST_PROMPT",
    "LONGEST_REFERENCE",
    "LONGEST_TOPIC",
    "MOST_CHOICES",
    "MOST_QUESTIONS",
    "MOST_QUIZ_BYTES",
    "WrittenQuestion",
    "checked",
    "read_pasted_quiz",
    "read_quiz",
    "tidied",
]
