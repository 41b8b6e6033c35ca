"""A ruling on a spot, with what each of the five books says."""

from dataclasses import dataclass, replace

from ..engine.rulebooks import RULEBOOKS
from ..i18n import Translator
from .feedback import Feedback, feedback
from .question import Question
from .situation import Situation
from .view import TableView, with_total
from .words.books import book_name
from .words.names import sentence
from .words.unsettled import OPEN_POINT, POINTS


@dataclass(frozen=True)
class Opinion:
    answer: str
    ruling: str
    unsettled: str | None


@dataclass(frozen=True)
class DeskRuling:
    question: Question
    table: TableView
    told: Feedback
    unsettled: str | None
    # Each different opinion, with the books that hold it.
    opinions: dict[Opinion, list[str]]


def rule_on(question: Question, _: Translator) -> DeskRuling:
    skill = question.skill

    def opinion_on(situation: Situation) -> Opinion:
        point = skill.unsettled(situation)
        return Opinion(
            sentence(skill.kind.describe(skill.answer(situation), situation, _)),
            skill.explain(situation, _).ruling,
            _(OPEN_POINT, point=_(POINTS[point])) if point else None,
        )

    opinions: dict[Opinion, list[str]] = {}
    for book in RULEBOOKS.values():
        opinions.setdefault(opinion_on(question.situation.under(book)), []).append(book_name(book, _))
    told = feedback(question, question.key, _)
    table = replace(question.view(_), stub=told.explanation.stub)
    if not (hand := question.situation.hand).actions:
        # Only the totals were given: who was all-in, and who folded when, is not known.
        table = replace(
            table, seats=tuple(with_total(seat, hand, hand.player(seat.seat).put_in, False, _) for seat in table.seats)
        )
    return DeskRuling(question, table, told, opinion_on(question.situation).unsettled, opinions)
