"""The answer key that may follow typed questions, such as “Answers: 1-b 2-c”."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...errors import Refusal
from ...i18n import N_
from .answers import LETTER_LIST
from .draft import Draft
from .lines import Line
from .results import MOST_QUESTIONS, MOST_UNREAD, Unread, too_many_questions, unread

_ENTRY = re.compile(
    rf"(?:q(?:uestion)? ?)?([0-9]{{1,3}}) ?[-–—.):=]{{0,2}} ?((?:true|false|vrai|faux|t|v)\b|{LETTER_LIST})[ ,;./|]*+",
    re.I,
)
# “Answer: 2c” is the two of clubs, and not question 2's answer.
_CARD = re.compile(r"(?:[2-9]|10)[cdh]\b", re.I)
_REST = re.compile(rf"(?:and |et |& )?{LETTER_LIST}(?:$|[ ,;]++\d)", re.I)


class Entry(NamedTuple):
    line: Line
    question: str
    answer: str


def read_answer_key(lines: Sequence[Line], start: int) -> tuple[list[Entry], int]:
    """Return the entries of a key that starts at this place, if one does, and the place after it."""
    heading = lines[start]
    if heading.kind != "answer" or _CARD.match(heading.text):
        return [], start
    entries = _short_entries(heading, heading.text)
    if heading.text and not entries:
        return [], start
    end = start + 1
    while end < len(lines) and (more := _entries(lines, end)):
        entries += more
        end += 1
    if len(entries) > MOST_QUESTIONS + MOST_UNREAD:
        raise too_many_questions()
    # A margin may have cut “3-a, c” in two. The half must not pass for the whole, so it is made to fit no choice.
    if entries and end < len(lines) and lines[end].kind == "plain" and _REST.match(lines[end].whole):
        entries[-1] = entries[-1]._replace(answer=f"{entries[-1].answer} … {lines[end].whole}")
    return entries, end


def give_answers(entries: list[Entry], drafts: list[Draft]) -> Iterator[Unread]:
    """Give each entry to the question with its number, and yield those that have none."""
    numbered: dict[str, list[Draft]] = {}
    for draft in drafts:
        numbered.setdefault(draft.number, []).append(draft)
    for entry in entries:
        owners = numbered.get(entry.question, []) if entry.question else []
        if len(owners) == 1:
            owners[0].answers.append(entry.answer)
            continue
        message = N_(
            "The answer key names question %(number)s, but no question above it, or several, have that number."
        )
        yield unread(entry.line.number, entry.line.whole, Refusal(message, number=entry.question or 0))


def _entries(lines: Sequence[Line], place: int) -> list[Entry]:
    line = lines[place]
    if short := _short_entries(line, line.whole):
        return short
    if line.kind == "start" and line.label and not _starts_a_question(lines, place):
        return [Entry(line, line.label, line.text)]
    return []


def _starts_a_question(lines: Sequence[Line], place: int) -> bool:
    """Whether choices or an answer follow a numbered line, as when a second part follows the first one's key."""
    following = (lines[later].kind for later in range(place + 1, len(lines)))
    return next((kind for kind in following if kind != "plain"), None) in ("choice", "answer")


def _short_entries(line: Line, text: str) -> list[Entry]:
    """Return the entries of a text that holds only numbers and their letters, and else none."""
    entries = []
    place = 0
    while entry := _ENTRY.match(text, place):
        entries.append(Entry(line, entry[1].lstrip("0"), entry[2]))
        place = entry.end()
    return entries if place == len(text) else []
