"""A ruling on a spot, with what each of the five books says."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from ..engine import RULEBOOKS
from ..i18n import Translator
from .feedback import Feedback, feedback
from .question import Question
from .situation import Situation
from .skill import Skill
from .table.view import TableView, with_no_bet, with_total
from .words.books import book_name
from .words.explanation import Explanation
from .words.names import sentence
from .words.unsettled import OPEN_POINT, POINTS


@dataclass(frozen=True)
class Opinion:
    answer: str
    reason: str


@dataclass(frozen=True)
class DeskRuling:
    question: Question
    table: TableView
    told: Feedback
    unsettled: str | None
    # Each different answer and reason, with the books that give both. Like answers stand together.
    opinions: dict[Opinion, list[str]]
    # The books that leave the point open, so that their answer is only our reading. Empty when `unsettled` says it all.
    open_in: list[str]

    @property
    def books_differ(self) -> bool:
        return len({opinion.answer for opinion in self.opinions}) > 1


class Typed(Enum):
    """How much of a spot's money was typed. The rest is made up, and is not shown."""

    NO_AMOUNTS = auto()
    THE_POT = auto()
    EACH_SEAT = auto()


def rule_on(question: Question, _: Translator, typed: Typed = Typed.NO_AMOUNTS) -> DeskRuling:
    skill = question.skill
    own = question.room.rules
    books = [*RULEBOOKS.values(), own] if own.house_rules else RULEBOOKS.values()
    under = [(book_name(book, _), question.situation.under(book)) for book in books]
    open_in = [book for book, situation in under if skill.unsettled(situation)]
    point = skill.unsettled(question.situation)
    return DeskRuling(
        question=question,
        table=_typed_table(question, typed, _),
        told=feedback(question, question.key, _),
        unsettled=_(OPEN_POINT, point=_(POINTS[point])) if point else None,
        opinions=_opinions(skill, under, _),
        open_in=[] if point and len(open_in) == len(under) else open_in,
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


def _typed_table(question: Question, typed: Typed, _: Translator) -> TableView:
    """The table with only what was typed: none of the stakes, stacks and betting that made the spot a hand."""
    hand = question.situation.hand
    view = question.view(_)
    assert view
    dealt_in = [seat for seat in view.seats if hand.player(seat.seat).put_in]
    if hand.actions:
        seats = [
            replace(seat, standing=_("Folded") if seat.folded else _("All-in") if seat.all_in else "")
            for seat in dealt_in
        ]
    elif typed is Typed.EACH_SEAT:
        # Who was all-in, and who folded when, is not known.
        seats = [with_total(seat, hand, hand.player(seat.seat).put_in, False, _) for seat in dealt_in]
    else:
        seats = [replace(seat, all_in=False, standing="") for seat in dealt_in if not seat.folded]
    bare = tuple(map(with_no_bet, seats))
    pots = () if typed is Typed.NO_AMOUNTS else view.pots
    return replace(view, seats=bare, stakes="", burns=0, muck=0, shows_folds=True, notes=(), pots=pots)
