"""One typed question while its lines are gathered, and what it comes to."""

import re
from dataclasses import dataclass, field

from ...errors import Refusal
from ...i18n import N_
from .answers import LETTERS, answered, is_marked
from .lines import Line
from .question import WrittenQuestion, checked
from .results import Reading, unread

_AIKEN_ANSWER = re.compile("ANSWER: [A-Z]")
# A line break in the middle of a sentence.
_AT_THE_MARGIN = re.compile(r"(?<=[\w,])\n(?=[a-zà-ÿ]{2}|[aà] )")
_INNER_LETTER = re.compile(rf" \(?([{LETTERS}])\) | ([{LETTERS}])\. ", re.I)


@dataclass
class Draft:
    first: Line
    # The topic of the heading that it stands under.
    heading: str = ""
    prompt: list[str] = field(default_factory=list)
    choices: list[Line] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    # The lines of its explanation, reference and topic.
    notes: dict[str, list[str]] = field(default_factory=dict)
    fault: Refusal | None = None

    @property
    def number(self) -> str:
        return self.first.label if self.first.kind == "start" else ""

    @property
    def is_in_prompt(self) -> bool:
        return not self.choices and not self.answers

    @property
    def is_answered(self) -> bool:
        return bool(self.answers) or any(is_marked(choice.text) for choice in self.choices[: len(LETTERS)])

    @property
    def next_letter(self) -> str | None:
        """The letter of the choice that could come next, while the list of choices is open."""
        if self.answers or not 0 < len(self.choices) < len(LETTERS):
            return None
        return LETTERS[len(self.choices)]

    def add(self, line: Line) -> None:
        """Take a choice, an answer or a note."""
        if line.kind == "choice":
            self.choices.append(line)
        elif line.kind in self.notes or (line.kind == "answer" and self.answers and self.answers[-1]):
            self.refuse(Refusal(N_("Line %(line)s has a label that this question already has."), line=line.number))
        elif line.kind == "answer":
            # In Aiken it is always a letter, even where another choice is the ace, “A”.
            is_clash = _AIKEN_ANSWER.fullmatch(line.whole) and any(
                line.text == one.text for one in self.choices[: len(LETTERS)]
            )
            self.answers.append(f"{line.text})" if is_clash else line.text)
        else:
            self.notes[line.kind] = [line.text]

    def extend(self, kind: str, text: str) -> None:
        """Take more of the last line of a kind."""
        if kind == "choice":
            last = self.choices[-1]
            self.choices[-1] = last._replace(text=f"{last.text} {text}".strip())
        elif kind == "answer":
            self.answers[-1] += f" {text}"
        else:
            self.notes[kind].append(text)

    def refuse(self, cause: Refusal) -> None:
        """Keep the first fault found, which the others often follow from."""
        self.fault = self.fault or cause

    def reading(self) -> Reading:
        try:
            return self.first.number, self._question()
        except Refusal as cause:
            return unread(self.first.number, self.first.whole, cause)

    def _question(self) -> WrittenQuestion:
        if self.fault:
            raise self.fault
        self._check_prompt()
        self._check_letters()
        prompt = _AT_THE_MARGIN.sub(" ", "\n".join(self.prompt))
        answers = [answer for answer in self.answers if answer]
        choices, right = answered(prompt, [choice.text for choice in self.choices], answers)
        notes = {kind: "\n".join(lines) for kind, lines in self.notes.items()}
        notes.setdefault("topic", self.heading)
        return checked(WrittenQuestion(prompt, choices, right, **notes))

    def _check_prompt(self) -> None:
        following = f"{int(self.number) + 1} " if self.number else None
        for line in self.prompt[1:]:
            if following and line.startswith(following) and line[len(following)].isupper():
                message = N_("“%(value)s” seems to start another question. Put a full stop after its number.")
                raise Refusal(message, value=line)

    def _check_letters(self) -> None:
        if not self.choices and not self.answers:
            raise Refusal(N_("No choices were found. Start each on its own line with a letter, as in “A.” or “a)”."))
        for choice, letter in zip(self.choices, LETTERS, strict=False):
            if choice.label != letter:
                message = N_("The choices are not lettered in order: line %(line)s should be choice %(letter)s.")
                raise Refusal(message, line=choice.number, letter=letter.upper())
            # “Both a) and b)” names earlier choices, but a later letter starts a choice of its own.
            if any((inner[1] or inner[2]).lower() > letter for inner in _INNER_LETTER.finditer(choice.text)):
                message = N_("Line %(line)s may hold several choices. Put each on its own line.")
                raise Refusal(message, line=choice.number)
