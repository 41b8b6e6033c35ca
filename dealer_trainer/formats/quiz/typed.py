"""Gathering typed lines into questions. Aiken is the strictest form that this reads.

A line with a label says where it belongs. A plain one is placed by its neighbours, or else reported.
"""

import re
from collections.abc import Iterator
from itertools import islice

from ...errors import Refusal
from ...i18n import N_
from ..names import name_key
from .answer_key import give_answers, read_answer_key
from .answers import LETTERS
from .draft import Draft
from .lines import Line, labelled_lines, with_bullets_lettered
from .results import MOST_QUESTIONS, MOST_UNREAD, Reading, too_many_questions, unread

MOST_LINES = 50 * MOST_QUESTIONS

# A line this long may have been broken by a margin.
_FULL_LINE = 60
_TITLE_WORD = re.compile(r"^#|\b(quiz+|test|exam|examen|questions|questionnaire|qcm|evaluation|assessment)\b")
_LETTER_ALONE = re.compile(rf"a$|[{LETTERS[1:]}](?![\w'’])")
_KEY_HEADING = re.compile(r"(?:.*(?:answers|reponses|key|solutions)|corrige)[ :*]{0,4}")
_SENTENCE_ENDS = tuple(".?!:…")


def read_typed(text: str) -> Iterator[Reading]:
    lines = list(islice(labelled_lines(text), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise too_many_questions()
    return _Gatherer(with_bullets_lettered(lines)).readings()


class _Gatherer:
    """Goes through the lines once. Each `_take` method takes lines from a place on, and returns the next place."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.drafts: list[Draft] = []
        # The question that lines are being added to.
        self.draft: Draft | None = None
        # How many questions came before the last answer key.
        self.keyed = 0
        self.heading = ""
        self.left_over: list[Reading] = []

    def readings(self) -> Iterator[Reading]:
        place = 1 if self._has_title() else 0
        while place < len(self.lines):
            place = self._take(place)
            if len(self.drafts) + len(self.left_over) > MOST_QUESTIONS + MOST_UNREAD:
                raise too_many_questions()
        yield from self.left_over
        for draft in self.drafts:
            yield draft.reading()

    def _has_title(self) -> bool:
        if self._kind(0) != "plain" or self._kind(1) not in ("plain", "start", "topic"):
            return False
        title = self.lines[0].whole
        if title.endswith(_SENTENCE_ENDS) or _is_wrapped(self.lines[0], self.lines[1], by_length=False):
            return False
        if self._kind(1) == "plain" and not self.lines[1].gap and len(title) >= _FULL_LINE:
            return False
        below = self._end_of_paragraph(1)
        is_over_numbers = self._kind(below) in ("start", "topic") and self._end_of_list(below) == below
        return is_over_numbers or bool(_TITLE_WORD.search(name_key(title)))

    def _take(self, place: int) -> int:
        line = self.lines[place]
        entries, end = read_answer_key(self.lines, place)
        if entries:
            self.left_over += give_answers(entries, self.drafts[self.keyed :])
            self.keyed = len(self.drafts)
            self.draft = None
            return end
        if line.kind == "plain":
            return self._take_paragraph(place)
        if line.kind == "start":
            return self._take_numbered(place)
        if line.kind == "topic" and self._is_heading(place):
            self.heading = line.text
            self.draft = None
        elif line.kind == "choice" and (not self.draft or (line.label == "a" and self.draft.choices)):
            self._take_choices_without_prompt(line)
        elif self.draft:
            self.draft.add(line)
        else:
            self._leave(line)
        return place + 1

    def _take_choices_without_prompt(self, line: Line) -> None:
        # With no answer line between two lists, there is no telling where one question ends and the next begins.
        if self.draft and not self.draft.answers:
            self.draft.add(line)
        else:
            self._begin(line, []).add(line)

    def _take_numbered(self, place: int) -> int:
        end = self._end_of_list(place)
        if end > place and self.draft and self.draft.is_in_prompt:
            self.draft.prompt += [line.whole for line in self.lines[place:end]]
            return end
        line = self.lines[place]
        following = self._end_of_paragraph(place + 1)
        # A choice such as “Raise to 40.” may be broken before its number, with more choices to come.
        if self.draft and self._kind(following) == "choice" and self.lines[following].label == self.draft.next_letter:
            self.draft.refuse(_unplaced(line))
        else:
            self._begin(line, [line.text])
        return place + 1

    def _end_of_list(self, place: int) -> int:
        """Return the place after a prompt's own list, such as steps to put in order. With none, return `place`."""
        end = place
        while self._kind(end) == "start" and self.lines[end].label == str(end - place + 1):
            if self.lines[end].whole.endswith("?"):
                return place
            end += 1
        if end - place > 1 and self._kind(self._end_of_paragraph(end)) == "choice":
            return end
        return place

    def _take_paragraph(self, place: int) -> int:
        end = self._end_of_paragraph(place)
        paragraph = self.lines[place:end]
        draft = self.draft
        if draft and draft.is_in_prompt and (draft.first.kind == "start" or self.lines[place - 1].kind != "plain"):
            draft.prompt += [line.whole for line in paragraph]
        elif self._is_prompt(end):
            self._take_prompt(place, end)
        elif draft and self.lines[place - 1].kind == "start":
            draft.refuse(_unplaced(paragraph[0]))
        elif draft:
            self._take_rest(draft, place, end)
        else:
            self._leave(*paragraph)
        return end

    def _end_of_paragraph(self, place: int) -> int:
        """Return the place after the plain lines that run on from here. Two that each ask something are apart."""
        end = place
        while self._kind(end) == "plain":
            line = self.lines[end]
            if end > place and (line.gap or (line.whole.endswith("?") and self.lines[end - 1].whole.endswith("?"))):
                break
            end += 1
        return end

    def _is_prompt(self, end: int) -> bool:
        """Whether the paragraph that ends here starts a question with no number."""
        draft = self.draft
        if self._kind(end) == "topic" and self._kind(end + 1) == "choice":
            end += 1
        if self._kind(end) == "choice":
            if not draft:
                return True
            return self.lines[end].label == "a" and (draft.is_answered or not draft.number)
        if self._kind(end) == "answer" and not read_answer_key(self.lines, end)[0]:
            return not draft or draft.is_answered
        return self._end_of_list(end) > end

    def _take_prompt(self, place: int, end: int) -> None:
        """Begin a question, after giving the one before it the end of its own last line."""
        before = self.lines[place - 1]
        while self.draft and place < end - 1 and before.kind not in ("answer", "plain"):
            if not _is_wrapped(self.lines[place - 1], self.lines[place], by_length=False):
                break
            self.draft.extend(before.kind, self.lines[place].whole)
            place += 1
        first = self.lines[place]
        follows_explanation = self.draft and before.kind == "explanation" and not first.gap
        draft = self._begin(first, [line.whole for line in self.lines[place:end]])
        if follows_explanation and end - place > 1:
            draft.refuse(Refusal(N_("It is not clear where this question starts. Put a blank line before it.")))

    def _take_rest(self, draft: Draft, place: int, end: int) -> None:
        """Add to a question's last line what runs on from it, and report the first line that does not."""
        before = self.lines[place - 1]
        is_open = before.kind != "plain" and not _KEY_HEADING.fullmatch(name_key(before.whole))
        is_last = self._is_between_questions(end)
        for current in range(place, end):
            line = self.lines[current]
            is_explained = before.kind == "explanation" and not line.gap and not line.whole.endswith("?")
            is_wrapped = is_open and _is_wrapped(self.lines[current - 1], line, by_length=not is_last)
            is_under_label = is_open and current == place and not before.text
            if is_explained or is_wrapped or is_under_label:
                draft.extend(before.kind, line.whole)
            elif (line.gap or line.whole.endswith("?")) and is_last:
                self._leave(*self.lines[current:end])
                return
            else:
                draft.refuse(_unplaced(line))
                return

    def _is_between_questions(self, end: int) -> bool:
        """Whether the paragraph that ends here is followed by nothing more of the question before it."""
        if self._kind(end) == "answer":
            return bool(read_answer_key(self.lines, end)[0])
        return self._kind(end) in ("plain", "start", "topic", None)

    def _is_heading(self, place: int) -> bool:
        """Whether a topic is for the questions after it, and not the one before. It goes with the nearer."""
        if not self.draft:
            return True
        if self.draft.is_in_prompt or self._kind(place + 1) not in ("plain", "start"):
            return False
        before, topic, after = self.lines[place - 1 : place + 2]
        if topic.gap != after.gap:
            return topic.gap > after.gap
        return bool(self.heading) or "topic" in self.draft.notes or topic.gap > before.gap

    def _begin(self, first: Line, prompt: list[str]) -> Draft:
        self.draft = Draft(first, self.heading, prompt)
        self.drafts.append(self.draft)
        return self.draft

    def _leave(self, *lines: Line) -> None:
        message = N_("This line is not part of any question. If it starts the next one, put a number before it.")
        self.left_over += [unread(line.number, line.whole, Refusal(message)) for line in lines]

    def _kind(self, place: int) -> str | None:
        return self.lines[place].kind if place < len(self.lines) else None


def _unplaced(line: Line) -> Refusal:
    message = N_("Line %(line)s, “%(value)s”, has no letter, and no label such as “Explanation:”.")
    return Refusal(message, line=line.number, value=line.whole)


def _is_wrapped(above: Line, line: Line, *, by_length: bool) -> bool:
    """Whether a line goes on with the sentence above it. “c Call the floor” is a choice that lacks its bracket."""
    if line.gap or above.whole.endswith(_SENTENCE_ENDS) or _LETTER_ALONE.match(line.whole):
        return False
    return line.whole[0].islower() or (by_length and len(above.whole) >= _FULL_LINE)
