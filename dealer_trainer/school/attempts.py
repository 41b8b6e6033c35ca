"""A trainee's attempts at an assignment: starting one, and sitting it as an exam."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from random import Random

from sqlalchemy import func, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from ..drills.question import Question
from ..drills.situation import Answer
from ..drills.words.errors import Refusal
from ..drills.words.translator import N_
from . import deals, marks, rounds
from .assignments import clock, deadline, given_to, is_over
from .tables import Allowance, Assignment, Person, Round, Slot, StoredAnswer, now

PAUSED = N_("Your instructor has paused this. The clock is stopped.")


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
    # Writing the attempt first makes two requests for it take turns, on either database.
    rounds.lock(db, attempt)
    if is_over(attempt) or (attempt.assignment and attempt.assignment.paused_at):
        db.rollback()
        raise Refusal(N_("That answer came too late to count.") if is_over(attempt) else PAUSED)
    if open_position(db, slot) != slot.position:
        db.rollback()
        return
    on_screen = now() - attempt.at_since if attempt.at == slot.position and attempt.at_since else timedelta()
    stored = db.get(StoredAnswer, (attempt.id, slot.position)) or rounds.blank_answer(attempt, slot, question)
    rounds.grade_into(stored, question, given, on_screen)
    db.add(stored)
    attempt.at, attempt.at_since = min(slot.position + 1, attempt.length), now()
    if attempt.mode == "audition" and slot.position == attempt.length:
        attempt.submitted_at = now()
    marks.recount(db, Round.id == attempt.id)
    db.commit()


def submit(db: Session, attempt: Round) -> None:
    if not is_over(attempt):
        attempt.submitted_at = clock(attempt.assignment)
        db.commit()
