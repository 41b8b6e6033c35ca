"""What the trainee is told after answering."""

import re
from dataclasses import dataclass, replace

from ..i18n import Translator
from .question import Question
from .situation import Answer
from .skills import TRAPS, blamed_traps, trap_to_work_on
from .trap import Trap
from .words.books import book_name
from .words.explanation import Explanation
from .words.names import sentence

# A full stop at the end, even within quotation marks.
_LAST_STOP = re.compile(r"\.(?=\s?[”»]?$)")


@dataclass(frozen=True)
class Feedback:
    right: bool
    given: Answer
    given_words: str
    key_words: str
    # The seats that each answer points at.
    given_tags: dict[int, str]
    key_tags: dict[int, str]
    explanation: Explanation
    # What the dealer says aloud.
    call: str
    # Which part of the answer was wrong, where it has several.
    fault: str | None
    # The known mistakes that lead to the answer given; with more than one, each is only a "perhaps".
    mistakes: tuple[Trap, ...]
    to_work_on: Trap | None
    elsewhere: str | None
    disputed: bool
    # Whether `right` is an instructor's mark, and not the grader's.
    overridden: bool = False
    # Whether this right answer is stored as a wrong one, from before a ruling was corrected.
    stored_as_wrong: bool = False
    # A wrong move in the box, which is told in place of the answer that it was marked as.
    did: str = ""


def feedback(question: Question, given: Answer, _: Translator) -> Feedback:
    kind = question.skill.kind
    grade = question.grade(given)
    # A stored question may blame an answer on a trap that has since been put right.
    matched = [trap for trap in grade.matched if _leads_to(trap, given, question)]
    books = [book_name(book, _) for book in question.accepted_by(given)]
    return Feedback(
        right=grade.right,
        given=given,
        given_words=answer_in_words(question, given, _),
        key_words=sentence(question.describe(question.key, _)) if kind.brief else "",
        given_tags=question.tags(given, _),
        key_tags=question.tags(question.key, _),
        explanation=question.explain(_),
        call=question.call(_),
        fault=None if grade.right else kind.fault(given, question.key, question.situation, _),
        mistakes=tuple(blamed_traps(matched)),
        to_work_on=trap_to_work_on(matched, question.aim),
        elsewhere=_("That is right under %(books)s, but not here.", books=_.all_of(books)) if books else None,
        disputed=question.disputed,
    )


def overridden(told: Feedback, right: bool, blank: bool) -> Feedback:
    """The feedback on an answer that an instructor has marked. The grader's account of what was wrong goes."""
    told = replace(told, right=right, overridden=True, fault=None, mistakes=(), elsewhere=None)
    return replace(told, given_words="") if blank else told


def of_a_move(told: Feedback, did: str) -> Feedback:
    """The feedback on a move in the box. Nothing is said of an answer that the dealer never gave."""
    return replace(told, did=did, given_words="", given_tags={}) if did else told


def _leads_to(trap: str, given: Answer, question: Question) -> bool:
    answer = TRAPS[trap].answer(question.situation) if trap in TRAPS else None
    return answer is not None and question.skill.kind.agrees(answer, given)


def answer_in_words(question: Question, given: Answer, _: Translator) -> str:
    """An answer with no full stop, to be quoted within a sentence."""
    return _LAST_STOP.sub("", sentence(question.describe(given, _)))
