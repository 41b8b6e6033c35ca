"""What the projector counts: who has answered, the spread of answers, and the top five. No answer has a name."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import case, func, select
from sqlalchemy.orm import Session

from ...drills.situation import Answer
from ...drills.skills import blamed_traps
from ...drills.trap import Trap
from ...i18n import Translator
from ..storage.tables import Enrolment, Item, LivePlace, LiveRound, StoredAnswer

TOP = 5
# Beyond this many different answers, the rarest are counted together.
MOST_SHOWN = 4


class Turnout(NamedTuple):
    joined: int
    answered: int


class AnswerShare(NamedTuple):
    # Empty for the answers that are counted together.
    words: str
    number: int
    right: bool


@dataclass(frozen=True)
class Spread:
    answered: int
    right: int
    # The right answer first, then the commonest.
    shares: list[AnswerShare]
    # How many answers point at each seat.
    by_seat: Counter[int]
    # The trap that caught most, and how many.
    worst: tuple[Trap, int] | None


def turnout(db: Session, live: LiveRound) -> Turnout:
    query = select(func.count(), func.count(LivePlace.waiting_answer)).select_from(LivePlace).join(Enrolment)
    return Turnout(*db.execute(query.where(LivePlace.live_id == live.id, Enrolment.removed_at.is_(None))).one())


def spread(db: Session, item: Item, _: Translator) -> Spread:
    """How the class answered a question that has been revealed."""
    asked = item.question()
    kind = asked.skill.kind
    answers = db.scalars(select(StoredAnswer).where(StoredAnswer.item_id == item.id)).all()
    given: list[Answer] = [answer.given for answer in answers]
    missed = [answer.given for answer in answers if not answer.correct]
    # The same five cards in another order are one answer.
    alike = (next(first for first in missed if kind.agrees(first, one)) for one in missed)
    wrong = Counter(asked.describe(one, _) for one in alike)
    right = len(answers) - wrong.total()
    shares = [AnswerShare(words, number, False) for words, number in wrong.most_common()]
    if len(shares) >= MOST_SHOWN:
        shares[MOST_SHOWN - 2 :] = [AnswerShare("", sum(share.number for share in shares[MOST_SHOWN - 2 :]), False)]
    caught = Counter(trap for answer in answers for trap in blamed_traps(answer.traps_matched))
    return Spread(
        len(answers),
        right,
        [AnswerShare(asked.describe(asked.key, _), right, True), *shares],
        Counter(seat for answer in given for seat in asked.tags(answer, _)),
        max(caught.items(), key=lambda pair: (pair[1], pair[0].id == asked.aim), default=None),
    )


def score(db: Session, live: LiveRound, trainee: Enrolment | None = None) -> tuple[int, int]:
    """How many of a round's answers were right, and how many there were: the class's, or one trainee's."""
    runs = select(LivePlace.run_id).where(LivePlace.live_id == live.id)
    runs = runs.where(LivePlace.enrolment_id == trainee.id) if trainee else runs
    counts = select(func.count(case((StoredAnswer.correct, 1))), func.count())
    right, answered = db.execute(counts.where(StoredAnswer.run_id.in_(runs))).one()
    return right, answered


def top_five(db: Session, live: LiveRound) -> list[str]:
    """The names of those with most right answers, the quickest first. With no scores, they tell of no wrong answer."""
    query = select(Enrolment.name).join(LivePlace).join(StoredAnswer, StoredAnswer.run_id == LivePlace.run_id)
    query = query.where(LivePlace.live_id == live.id, StoredAnswer.correct, Enrolment.removed_at.is_(None))
    ranked = query.group_by(Enrolment.id).order_by(func.count().desc(), func.sum(StoredAnswer.milliseconds))
    return list(db.scalars(ranked.limit(TOP)))
