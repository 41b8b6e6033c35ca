"""A trainee's attempts at an assignment: starting one, and sitting it as an exam."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from random import Random

from sqlalchemy import bindparam, exists, func, or_, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from ...drills.question import Question
from ...drills.situation import Answer
from ...errors import Refusal
from ...i18n import N_
from ..runs import marks
from ..runs import starting as rounds
from ..sets import deals
from ..storage.tables import Allowance, Assignment, Person, Round, Slot, StoredAnswer, now
from .terms import clock, deadline, given_to, is_over

PAUSED = N_("Your instructor has paused this. The clock is stopped.")

# Built once, because every answer runs them.
_MOVE_ON = (
    update(Round)
    .where(
        Round.id == bindparam("round_id"),
        Round.submitted_at.is_(None),
        or_(Round.ends_at.is_(None), Round.ends_at > bindparam("now")),
        ~exists().where(Assignment.id == Round.assignment_id, Assignment.paused_at.is_not(None)),
    )
    .values(at=bindparam("onward"), at_since=bindparam("now"))
)
_ANSWER = select(StoredAnswer).where(
    StoredAnswer.round_id == bindparam("round_id"), StoredAnswer.position == bindparam("position")
)


@dataclass(frozen=True)
class Standing:
    """Where one trainee stands with one assignment."""

    assignment: Assignment
    attempts: list[Round]
    allowance: Allowance | None

    @property
    def current(self) -> Round | None:
        return next((attempt for attempt in self.attempts if not is_over(attempt)), None)

    @property
    def left(self) -> int:
        return max(
            self.assignment.attempts + (self.allowance.attempts if self.allowance else 0) - len(self.attempts), 0
        )

    @property
    def minutes(self) -> int | None:
        return self.assignment.minutes and self.assignment.minutes + (self.allowance.minutes if self.allowance else 0)

    @property
    def bar(self) -> str | None:
        """Why a new attempt cannot start now, as a marked message."""
        assignment = self.assignment
        if assignment.opens_at and now() < assignment.opens_at:
            return N_("Not open yet.")
        if not self.left:
            return N_("No attempts left.")
        if assignment.paused_at:
            return PAUSED
        if (ends_at := deadline(assignment, now(), self.allowance)) and ends_at <= now():
            return N_("The due date has passed.")
        return None

    @cached_property
    def counted(self) -> Round | None:
        """The finished attempt whose score stands."""
        finished = [attempt for attempt in self.attempts if is_over(attempt)]
        if self.assignment.keep_best:
            return max(finished, key=marks.percent, default=None)
        return finished[-1] if finished else None

    @property
    def passed(self) -> bool | None:
        return None if self.counted is None else marks.percent(self.counted) >= self.assignment.pass_mark


def standing(db: Session, assignment: Assignment, trainee: Person) -> Standing:
    query = select(Round).where(Round.assignment_id == assignment.id, Round.person_id == trainee.id)
    return Standing(
        assignment, list(db.scalars(query.order_by(Round.number))), db.get(Allowance, (assignment.id, trainee.id))
    )


def standings(db: Session, trainee: Person) -> list[Standing]:
    return [standing(db, assignment, trainee) for assignment in given_to(db, trainee.classroom_id)]


def start(db: Session, assignment: Assignment, trainee: Person, rng: Random) -> Round:
    """Or go back to the attempt under way, so that a second tap uses up nothing."""
    stands = standing(db, assignment, trainee)
    if stands.current:
        return stands.current
    if stands.bar:
        raise Refusal(stands.bar)
    number = len(stands.attempts) + 1
    contents = deals.dealt(db, assignment.drill_set, deals.attempt_variant(assignment, trainee.id, number), rng)
    attempt = Round(person_id=trainee.id, assignment=assignment, number=number, exam=assignment.exam, started_at=now())
    attempt.ends_at = deadline(assignment, attempt.started_at, stands.allowance)
    try:
        return rounds.start_set(db, attempt, assignment.drill_set, contents)
    except IntegrityError:
        db.rollback()
        return standing(db, assignment, trainee).attempts[-1]


def seconds_left(attempt: Round) -> float | None:
    return None if attempt.ends_at is None else max((attempt.ends_at - clock(attempt.assignment)).total_seconds(), 0)


def seconds_taken(attempt: Round) -> float:
    """An exam's time is the server's clock; practice can be left and taken up again, so it adds up its answers."""
    if not attempt.exam:
        return attempt.milliseconds / 1000
    ended = min(filter(None, (attempt.submitted_at, attempt.ends_at, clock(attempt.assignment))))
    return max((ended - attempt.started_at).total_seconds() - attempt.idle_seconds, 0)


def shows_results(attempt: Round) -> bool:
    """Whether its trainee may see what was right."""
    return not attempt.exam or (is_over(attempt) and (attempt.assignment is None or attempt.assignment.released))


def open_position(db: Session, slot: Slot) -> int:
    """A hand's decisions are taken in order and once, because each table shows the answers before it."""
    if not slot.item.whole:
        return slot.position
    span = rounds.item_span(slot)
    taken = select(func.count()).where(
        StoredAnswer.round_id == slot.round_id, StoredAnswer.position.between(span[0], span[-1])
    )
    return span[0] + db.execute(taken).scalar_one()


def turn_to(db: Session, attempt: Round, position: int) -> None:
    """Remember the question on screen, to resume there and to time it."""
    if attempt.at != position or attempt.at_since is None:
        attempt.at, attempt.at_since = position, now()
        db.commit()


def save(db: Session, attempt: Round, slot: Slot, question: Question, given: Answer) -> None:
    """Store an exam's answer or change it, and move on. It is on disk when this returns."""
    on_screen = now() - attempt.at_since if attempt.at == slot.position and attempt.at_since else timedelta()
    onward = {"round_id": attempt.id, "onward": min(slot.position + 1, attempt.length), "now": now()}
    # One statement checks the clock and makes two requests for this attempt take turns, on either database.
    running = db.connection().execute(_MOVE_ON, onward).rowcount
    if not running or open_position(db, slot) != slot.position:
        db.rollback()
    else:
        stored = db.scalar(_ANSWER, {"round_id": attempt.id, "position": slot.position})
        db.add(stored := stored or rounds.blank_answer(attempt, slot, question))
        rounds.grade_into(stored, question, given, on_screen)
        if attempt.mode == "audition" and slot.position == attempt.length:
            attempt.submitted_at = now()
        marks.recount(db, attempt.id)
        db.commit()
        db.expire(attempt, ["at", "at_since"])
    if not running:
        raise Refusal(N_("That answer came too late to count.") if is_over(attempt) else PAUSED)


def submit(db: Session, attempt: Round) -> None:
    if not is_over(attempt):
        attempt.submitted_at = clock(attempt.assignment)
        db.commit()
