"""A ruling on a spot, with what each of the five books says."""

from dataclasses import dataclass, replace

from ..engine.rulebooks import RULEBOOKS
from ..i18n import Translator
from .feedback import Feedback, feedback
from .question import Question
from .situation import Situation
from .view import TableView, with_no_bet, with_total
from .words.books import book_name
from .words.names import sentence
from .words.unsettled import OPEN_POINT, POINTS


@dataclass(frozen=True)
class Opinion:
    answer: str
    ruling: str


@dataclass(frozen=True)
class DeskRuling:
    question: Question
    table: TableView
    told: Feedback
    unsettled: str | None
    # Each different answer, in the words of the first book to give it, with the books that do.
    opinions: dict[Opinion, list[str]]
    # The books that leave the point open, so that their answer is only our reading.
    open_in: list[str]


def rule_on(question: Question, _: Translator) -> DeskRuling:
    skill = question.skill

    def opinion_on(situation: Situation) -> Opinion:
        answer = sentence(skill.kind.describe(skill.answer(situation), situation, _))
        return Opinion(answer, skill.explain(situation, _).ruling)

    under = {book_name(book, _): question.situation.under(book) for book in RULEBOOKS.values()}
    first: dict[str, Opinion] = {}
    opinions: dict[Opinion, list[str]] = {}
    for book, situation in under.items():
        opinion = opinion_on(situation)
        opinions.setdefault(first.setdefault(opinion.answer, opinion), []).append(book)
    told = feedback(question, question.key, _)
    open_in = [book for book, situation in under.items() if skill.unsettled(situation)]
    unsettled = _(OPEN_POINT, point=_(POINTS[point])) if (point := skill.unsettled(question.situation)) else None
    return DeskRuling(question, _typed_table(question, _), told, unsettled, opinions, open_in)


def _typed_table(question: Question, _: Translator) -> TableView:
    """The table with only what was typed: none of the stakes, stacks and betting that made the spot a hand."""
    hand, view = question.situation.hand, question.view(_)
    if hand.actions:
        seats = [
            replace(
                seat, standing=_("Folded") if seat.folded else _("All-in") if seat.all_in else "", shows_stack=False
            )
            for seat in view.seats
            if hand.player(seat.seat).put_in
        ]
    else:
        # Only the totals were given: who was all-in, and who folded when, is not known.
        totals = [(seat, hand.player(seat.seat).put_in) for seat in view.seats]
        seats = [with_total(seat, hand, put_in, False, _) for seat, put_in in totals if put_in]
    bare = tuple(map(with_no_bet, seats))
    return replace(view, seats=bare, stakes="", burns=0, notes=(), pots=() if hand.actions else view.pots)
