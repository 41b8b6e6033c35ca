"""An answer to one of the house's questions: the choices that were ticked."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from ...errors import Refusal
from ...i18n import N_, Translator
from ..answers.kind import AnswerKind, Entries
from .facts import HouseFacts

# The places of some choices as they were written, ascending.
Picks = tuple[int, ...]


def lettered(facts: HouseFacts) -> Iterator[tuple[str, int]]:
    """Each choice's letter and its place as written, in the order shown."""
    return zip(ascii_uppercase, facts.shown, strict=False)


@dataclass(frozen=True)
class LetteredChoices:
    # By letter. A form sends the letters, which say nothing of the order in which they were written.
    texts: dict[str, str]
    several: bool


class TickedChoices(AnswerKind[Picks, HouseFacts]):
    id = "house"
    answer_type = Picks
    brief = False

    def controls(self, facts: HouseFacts, _: Translator) -> LetteredChoices:
        return LetteredChoices({letter: facts.choices[choice] for letter, choice in lettered(facts)}, facts.several)

    def read(self, entries: Entries, facts: HouseFacts) -> Picks:
        sent = {letter.strip() for letter in entries.get("answer", ())}
        by_letter = dict(lettered(facts))
        if not sent or not sent <= by_letter.keys() or (len(sent) > 1 and not facts.several):
            raise Refusal(
                N_("Tick every choice that is right.") if facts.several else N_("Choose one of the answers shown.")
            )
        return tuple(sorted(by_letter[letter] for letter in sent))

    def entries(self, answer: Picks, facts: HouseFacts) -> Entries:
        return {"answer": [letter for letter, choice in lettered(facts) if choice in answer]}

    def describe(self, answer: Picks, facts: HouseFacts, _: Translator) -> str:
        return " + ".join(facts.choices[choice] for choice in answer)
