"""How a run is marked: each question's mark after voids and overrides, the score, and whether it passed.

No total is stored. Every page, report and export works it out from `IS_RIGHT` and `COUNTS`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from math import floor
from typing import Literal, TypeVarTuple

from sqlalchemy import Select, and_, case, false, func, or_, select
from sqlalchemy.orm import Session, contains_eager, selectinload

from ...drills.hands.conduct import LAPSES
from ...drills.skills import ASKED_SKILLS
from ..storage.tables import BoxHand, Run, Slot, StoredAnswer, VoidedEntry
from . import clock
from .modes import MODES, mode_of

# An instructor's mark stands over the grader's, and a blank is wrong.
IS_RIGHT = func.coalesce(Slot.override, StoredAnswer.correct, false())
# Each slot is one mark, unless its question is voided, or was left blank in a mode that does not mind.
COUNTS = and_(
    VoidedEntry.entry_id.is_(None),
    or_(StoredAnswer.run_id.is_not(None), Run.mode_id.in_([mode.id for mode in MODES.values() if mode.blanks_count])),
)
HELPED = and_(Slot.help > 0, Slot.override.is_(None))
IS_LAPSE = and_(Slot.conduct.in_(LAPSES), ~IS_RIGHT)
# Whether a run's marks say anything about its trainee.
TOWARD_PROGRESS = Run.mode_id.in_([mode.id for mode in MODES.values() if mode.counts_toward_progress])

Selected = TypeVarTuple("Selected")
RunOutcome = Literal["under-way", "passed", "not-passed", "unmarked"]


def over_slots(query: "Select[*Selected]", *, blanks: bool = False) -> "Select[*Selected]":
    """Join what `IS_RIGHT` and `COUNTS` need: each answered slot with its run, or each slot with `blanks`."""
    voided = and_(VoidedEntry.assignment_id == Run.assignment_id, VoidedEntry.entry_id == Slot.entry_id)
    return query.select_from(Run).join(Slot).join(Slot.answer, isouter=blanks).outerjoin(VoidedEntry, voided)


@dataclass(frozen=True)
class Mark:
    slot: Slot
    right: bool
    counts: bool

    @property
    def helped(self) -> bool:
        """Whether it was answered with help, and so is neither right nor wrong."""
        return bool(self.slot.help and self.slot.answer) and self.slot.override is None

    @property
    def skill_id(self) -> str:
        return self.slot.item.skill_id(self.slot.step)


@dataclass(frozen=True)
class Score:
    right: int = 0
    out_of: int = 0
    # These two take in voided questions, which were answered and took time all the same.
    answered: int = 0
    milliseconds: int = 0
    # Missed errors and false stops in the box, and how many hands were dealt in it.
    lapses: int = 0
    hands: int = 0
    # The questions answered and the hands dealt to their end; and the marks that hands hold besides their first.
    done: int = 0
    later_steps: int = 0

    @property
    def share(self) -> Fraction | None:
        """The exact share of the marks, from which every grade is worked out. None with nothing to mark."""
        return Fraction(self.right, self.out_of) if self.out_of else None

    @property
    def percent(self) -> int | None:
        return shown_percent(self.share)

    @property
    def average_seconds(self) -> float:
        return self.milliseconds / 1000 / self.answered


@dataclass(frozen=True)
class Result:
    """A run with its score."""

    run: Run
    score: Score

    @property
    def questions(self) -> int:
        """How many it has, with a whole hand as one."""
        return self.run.length - self.score.later_steps

    @property
    def over(self) -> bool:
        return clock.is_over(self.run)

    @property
    def pass_mark(self) -> int | None:
        return mode_of(self.run).pass_mark(self.run)

    @property
    def outcome(self) -> RunOutcome:
        if not self.over:
            return "under-way"
        if self.score.percent is None or self.pass_mark is None:
            return "unmarked"
        return "passed" if self.score.percent >= self.pass_mark and not self.lapsed_too_often else "not-passed"

    @property
    def lapses_allowed(self) -> int | None:
        return mode_of(self.run).lapses_allowed(self.score.hands)

    @property
    def lapsed_too_often(self) -> bool:
        return self.lapses_allowed is not None and self.score.lapses > self.lapses_allowed

    @property
    def seconds(self) -> float:
        """The time that it took. Practice can be left and taken up again, so it adds up its answers' times."""
        if mode_of(self.run).feedback_at_once:
            return self.score.milliseconds / 1000
        return max((clock.stopped_at(self.run) - self.run.started_at).total_seconds() - self.run.idle_seconds, 0)


def shown_percent(share: Fraction | None) -> int | None:
    """Round a share for display. It goes down, so that a score shown at the pass mark has reached it."""
    return None if share is None else floor(100 * share)


def shows_results(run: Run) -> bool:
    """Whether a run's trainee may see what was right. An assignment's results wait for their release."""
    if mode_of(run).feedback_at_once:
        return True
    return clock.is_over(run) and (run.assignment is None or run.assignment.released)


def marks_in(db: Session, run: Run) -> list[Mark]:
    query = over_slots(select(Slot, IS_RIGHT, COUNTS), blanks=True).where(Run.id == run.id).order_by(Slot.position)
    return [Mark(*row) for row in db.execute(query.options(contains_eager(Slot.answer), selectinload(Slot.item)))]


def results(db: Session, runs: Sequence[Run]) -> list[Result]:
    """Score any number of runs, in one query for each 5,000."""
    is_own = Slot.position <= Run.length
    is_done = func.coalesce(BoxHand.finished, StoredAnswer.run_id.is_not(None))
    sums = select(
        Run.id,
        func.count(case((and_(COUNTS, IS_RIGHT), 1))),
        func.count(case((COUNTS, 1))),
        func.count(case((is_own, StoredAnswer.run_id))),
        func.coalesce(func.sum(StoredAnswer.milliseconds), 0),
        func.count(case((and_(COUNTS, IS_LAPSE), 1))),
        func.count(case((COUNTS, BoxHand.run_id))),
        func.count(case((and_(is_own, Slot.step == 0, is_done), 1))),
        func.count(case((Slot.step > 0, 1))),
    )
    begins_a_hand = and_(BoxHand.run_id == Run.id, BoxHand.position == Slot.position)
    totals = over_slots(sums, blanks=True).outerjoin(BoxHand, begins_a_hand).group_by(Run.id)
    scores: dict[int, Score] = {}
    for first in range(0, len(runs), 5000):
        some = [run.id for run in runs[first : first + 5000]]
        scores |= {run_id: Score(*figures) for run_id, *figures in db.execute(totals.where(Run.id.in_(some)))}
    return [Result(run, scores.get(run.id, Score())) for run in runs]


def result(db: Session, run: Run) -> Result:
    return results(db, [run])[0]


def by_skill(marks: Sequence[Mark]) -> dict[str, Score]:
    """The score in each skill. Together they make the run's."""
    scores = {}
    for skill in ASKED_SKILLS:
        if counted := [mark for mark in marks if mark.counts and mark.skill_id == skill]:
            times = [mark.slot.answer.milliseconds for mark in counted if mark.slot.answer]
            scores[skill] = Score(sum(mark.right for mark in counted), len(counted), len(times), sum(times))
    return scores


def streak(marks: Sequence[Mark]) -> int:
    """How many answers have been right since the last miss."""
    answered = [mark.right for mark in marks if mark.counts and mark.slot.answer]
    return len(list(takewhile(bool, reversed(answered))))
