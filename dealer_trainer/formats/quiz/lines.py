"""Telling what each line of a typed quiz is, by the number, letter or label that it starts with."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from ..names import tidy
from .answers import LETTER_LIST, LETTERS, SIGNS

Kind = Literal["start", "choice", "answer", "explanation", "reference", "topic", "plain"]


class Line(NamedTuple):
    number: int
    whole: str
    # How many blank lines stand before it.
    gap: int
    kind: Kind
    # A question's number or a choice's letter.
    label: str
    # What follows the label.
    text: str


_ANSWER = (
    r"(?:(?:the|la|les) )?(?:(?:correct|right|bonnes?) )?(?:answer|r[ée]ponse)(?:s|\(s\))?"
    r"(?: (?:key|correctes?|exactes?|justes?))?(?: (?:is|are|est|sont))?|ans|r[ée]p|correct|key|solutions?|corrig[ée]"
)
_LABELS: dict[Kind, re.Pattern[str]] = {
    "answer": re.compile(rf"(?:{_ANSWER})(?:\.? ?[:=]| [-–—] |\.? (?={LETTER_LIST}$)|$)|(?:ans|r[ée]p)\.", re.I),
    "explanation": re.compile(r"(?:explanation|feedback|why|rationale|explication|pourquoi|justification) ?:", re.I),
    "reference": re.compile(r"(?:r[ée]f[ée]rences?|r[ée]f\.?|source|manual|manuel) ?:", re.I),
    "topic": re.compile(r"(?:topic|category|sujet|th[èe]me|cat[ée]gorie) ?:", re.I),
}
# A number needs its punctuation, since a prompt may start with “7 players”, “2.5 bets”, “10 - 20” or “Q9 suited”.
_STARTS = (
    re.compile(r"question ?(?:#|n[o°º]\.?)? ?([0-9]{1,3})(?!\d)(?: ?[.):](?!\d)| [-–—] | |$)", re.I),
    re.compile(r"[Qq]\.? ?([0-9]{1,3})(?: ?[.):](?!\d)| [-–—] |$| (?=[A-Z][a-z]))"),
    re.compile(r"[(#]?([0-9]{1,3})(?:\.\)| ?\)|\.(?!\d)| ?[-–—:/] (?=[^\W\d]{2}|[AÀL]\b))"),
    re.compile(r"#([0-9]{1,3}) (?=[A-Z][a-z])"),
    re.compile(r"(?:question|q)() ?:", re.I),
)
# A letter needs its punctuation too: “A pair of aces” and “A-2-3-4-5” are text, as is “e.g.”.
_CHOICE = re.compile(
    rf"(?:[-•◦▪·] )?(?:([{SIGNS}])\ufe0f? ?)?[(\[]?([{LETTERS}])(?:\.\)| ?[)\]]|\.(?![-\w]\.|-)| ?[-–—:/] )", re.I
)
_NEXT_ON_THE_LINE = re.compile(rf"(?<=\S)(?:\t|\s\s)\s*+(?=[{SIGNS}]?\(?[{LETTERS}][.)]\s)", re.I)
_LABEL_AND_TAB = re.compile(rf"\A\s*+([0-9]{{1,3}}|[{LETTERS}]) *+\t", re.I)
_BULLET = re.compile(r"[-•◦▪·] (.+)")
_RULE = re.compile(r"[-–—_=~`*]{3,}+")


def labelled_lines(text: str) -> Iterator[Line]:
    """Yield the lines that hold something. A ruled line counts as a blank one."""
    gap = 0
    for number, written in enumerate(text.split("\n"), 1):
        parts = [tidy(part) for part in _parts(written)]
        parts = [part for part in parts if part and not _RULE.fullmatch(part)]
        if not parts:
            gap += 1
        for part in parts:
            yield Line(number, part, gap, *_labelled(part))
            gap = 0


def with_bullets_lettered(lines: list[Line]) -> list[Line]:
    """Take a bulleted list for choices where it follows a numbered question that has no lettered ones."""
    read = list(lines)
    starts = [place for place, line in enumerate(lines) if line.kind == "start"]
    for start in starts:
        plain = list(takewhile(lambda place: lines[place].kind == "plain", range(start + 1, len(lines))))
        bullets = [(place, found) for place in plain if (found := _BULLET.match(lines[place].whole))]
        following = lines[start + 1 + len(plain) : start + 2 + len(plain)]
        if 1 < len(bullets) <= len(LETTERS) and not any(line.kind == "choice" for line in following):
            for letter, (place, bullet) in zip(LETTERS, bullets, strict=False):
                read[place] = lines[place]._replace(kind="choice", label=letter, text=bullet[1])
    return read


def _parts(written: str) -> Iterator[str]:
    """Split a line at a word processor's soft breaks, and between choices that stand side by side."""
    for part in written.splitlines():
        part = _LABEL_AND_TAB.sub(r"\1) ", part)
        if _CHOICE.match(part.lstrip()):
            yield from _NEXT_ON_THE_LINE.split(part)
        else:
            yield part


def _labelled(line: str) -> tuple[Kind, str, str]:
    if choice := _CHOICE.match(line):
        return "choice", choice[2].lower(), (choice[1] or "") + line[choice.end() :].strip()
    # Text that was copied from a chat has its labels in Markdown's bold.
    bare = line.replace("**", "") if line.startswith("**") else line
    for kind, pattern in _LABELS.items():
        if label := pattern.match(bare):
            return kind, "", bare[label.end() :].strip()
    for pattern in _STARTS:
        if start := pattern.match(bare):
            return "start", start[1].lstrip("0"), bare[start.end() :].strip()
    return "plain", "", line
