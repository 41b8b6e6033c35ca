"""All that one of the house's questions holds, with the order in which its choices are shown."""

import re
from dataclasses import asdict, dataclass, replace
from random import Random
from typing import Self

from ...formats.quiz import WrittenQuestion, checked
from ...formats.typed import bad_field
from ..facts import Facts
from .table import TypedTable

# Words that point at a choice by its place or its letter, in either language.
_BY_PLACE = re.compile(r"\b(above|below|previous|preceding|foregoing|ci-dess[ou]+s|précédente?s?)\b", re.I)
_BY_LETTER = re.compile(
    r"\b[A-F] ?(,|&|and|or|nor|et|ou|ni) ?[A-F]\b|\([A-Fa-f]\)|\b[B-F] (is|are|est|sont)\b|\bA (is|est)\b"
    r"|\b(?i:choices?|answers?|options?|réponses?|choix)( is| est|:| :)? ([A-F]|[b-f])\b"
    r"|\b[a-f] (and|or|et|ou|&) [b-f]\b"
)
_OF_THESE = re.compile(r"^(all|none|both|neither|any|toute?s|aucune?|les deux)\b", re.I)


@dataclass(frozen=True, kw_only=True)
class HouseFacts(Facts):
    prompt: str
    # As they were written. An answer and the key are places in this, from 0, whatever order they are shown in.
    choices: tuple[str, ...]
    right: tuple[int, ...]
    # Whether all the right choices must be ticked. Otherwise one is chosen.
    several: bool = False
    explanation: str = ""
    reference: str = ""
    topic: str = ""
    table: TypedTable | None = None
    # The places of the choices as shown, unless they are shown as written.
    order: tuple[int, ...] = ()

    NOT_ON_A_SHEET = ("right", "explanation", "reference", "topic")

    @classmethod
    def of(cls, written: WrittenQuestion, table: TypedTable | None = None) -> Self:
        written = checked(written)
        return cls(**asdict(written), several=len(written.right) > 1, table=table and table.checked())

    def checked(self) -> Self:
        """These facts with their text tidied. Raises a refusal that names what is wrong with them."""
        if self.order and sorted(self.order) != list(range(len(self.choices))):
            raise bad_field("order")
        written = WrittenQuestion(self.prompt, self.choices, self.right, self.explanation, self.reference, self.topic)
        return replace(self.of(written, self.table), several=self.several, order=self.order)

    @property
    def wording(self) -> tuple[object, ...]:
        """What a trainee is asked, apart from the order. An answer means the same wherever this is the same."""
        return self.prompt, self.choices, self.table

    @property
    def shown(self) -> tuple[int, ...]:
        return self.order or tuple(range(len(self.choices)))

    @property
    def keeps_its_order(self) -> bool:
        """Whether its words point at a choice, as "None of the above" and "B is right because" do."""
        by_letter = map(_BY_LETTER.search, (self.prompt, self.explanation, *self.choices))
        return any(by_letter) or any(_BY_PLACE.search(one) or _OF_THESE.match(one) for one in self.choices)

    def shuffled(self, rng: Random) -> Self:
        """The same question with its choices in any order, where they can be moved."""
        return self if self.keeps_its_order else replace(self, order=tuple(rng.sample(self.shown, len(self.choices))))

    def in_the_order_of(self, other: Self) -> Self:
        """This question with its choices placed as another's are, where they can be."""
        can_follow = len(other.choices) == len(self.choices) and not self.keeps_its_order
        return replace(self, order=other.order if can_follow else ())
