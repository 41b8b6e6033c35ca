"""Reading a quiz in the Aiken format."""

import re
from collections.abc import Iterator

from ...errors import Refusal
from ..text import decode
from .question import WrittenQuestion, checked
from .results import Quiz, Reading, gathered, unread

MOST_QUIZ_BYTES = 1_000_000


def read_quiz(data: bytes) -> Quiz:
    return read_pasted_quiz(decode(data, MOST_QUIZ_BYTES))


def read_pasted_quiz(text: str) -> Quiz:
    return gathered(_readings(text), by_rows=False)


def _readings(text: str) -> Iterator[Reading]:
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    block: list[tuple[int, str]] = []
    for number, line in lines:
        block.append((number, line))
        if line.startswith("ANSWER:") or number == lines[-1][0]:
            start, prompt = block[0]
            choices = tuple(text[2:] for _number, text in block if re.match(r"[A-Z][.)] ", text))
            letters = re.findall("[A-Z]", line[7:]) if line.startswith("ANSWER:") else []
            try:
                yield start, checked(WrittenQuestion(prompt, choices, tuple(ord(one) - ord("A") for one in letters)))
            except Refusal as cause:
                yield unread(start, prompt, cause)
            block = []
