"""A ruling on a spot, with what each book says."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine import RULEBOOKS
from ..i18n import Translator
from .feedback import Feedback, feedback
from .question import Question
from .situation import Situation
from .skill import Skill
from .table.view import TableView
from .words.books import book_name
from .words.explanation import Explanation
from .words.names import sentence
from .words.unsettled import open_point


@dataclass(frozen=True)
class Opinion:
    answer: str
    reason: str


@dataclass(frozen=True)
class DeskRuling:
    question: Question
    table: TableView | None
    told: Feedback
    unsettled: str | None
    # Each different answer and reason, with the books that give both. Like answers stand together.
    opinions: dict[Opinion, list[str]]
    # The books that leave the point open, so that their answer is only our reading. Empty when `unsettled` says it all.
    open_in: list[str]
    # At a spread, the tournament books are not asked.
    asks_every_book: bool

    @property
    def books_differ(self) -> bool:
        return len({opinion.answer for opinion in self.opinions}) > 1


def rule_on(question: Question, _: Translator) -> DeskRuling:
    skill = question.skill
    own = question.room.rules
    books = [*RULEBOOKS.values(), own] if own.house_rules else RULEBOOKS.values()
    stakes = question.situation.hand.table.stakes
    under = [(book_name(book, _), question.situation.under(book)) for book in books if stakes.is_offered_under(book)]
    open_in = [book for book, situation in under if skill.unsettled(situation)]
    point = skill.unsettled(question.situation)
    return DeskRuling(
        question=question,
        table=question.view(_),
        told=feedback(question, question.key, _),
        unsettled=open_point(point, _) if point else None,
        opinions=_opinions(skill, under, _),
        open_in=[] if point and len(open_in) == len(under) else open_in,
        asks_every_book=len(under) == len(books),
    )


def _opinions(skill: Skill, under: Sequence[tuple[str, Situation]], _: Translator) -> dict[Opinion, list[str]]:
    explanations = [skill.explain(situation, _) for _book, situation in under]
    opinions: dict[Opinion, list[str]] = {}
    for (book, situation), explanation in zip(under, explanations, strict=True):
        answer = sentence(skill.kind.describe(skill.answer(situation), situation, _))
        opinions.setdefault(Opinion(answer, _own_reason(explanation, explanations)), []).append(book)
    answers = [opinion.answer for opinion in opinions]
    return dict(sorted(opinions.items(), key=lambda pair: answers.index(pair[0].answer)))


def _own_reason(explanation: Explanation, every_books: Sequence[Explanation]) -> str:
    """A book's ruling, with those of its notes that set it apart from another book."""
    notes = [note for note in explanation.notes if any(note not in other.notes for other in every_books)]
    return " ".join([explanation.ruling, *notes])
